"""Surveying a page's colours, and making the skin that puts a theme on it."""
