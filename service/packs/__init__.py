"""Importing, minting, gating and exporting packs."""
