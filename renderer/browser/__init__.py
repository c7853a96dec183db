"""Chromium: its process, its tabs, their network and fonts, and their frames."""
