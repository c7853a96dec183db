"""An app's screens: the pages of a built site, the steps that lead to a state, and the answers to its requests."""
