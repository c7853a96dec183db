"""Reads the theme files that designers have."""
