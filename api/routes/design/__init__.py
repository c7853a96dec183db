"""Knobs, themes and packs."""
