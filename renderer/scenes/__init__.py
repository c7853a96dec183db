"""A scene kept warm on a tab, and the results that are taken from it."""
