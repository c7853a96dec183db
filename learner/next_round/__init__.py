"""Choosing the next round, and when to stop, in each format."""
