"""Copying a running page into a bundle. This is the only browser of fourup's that has a network."""
