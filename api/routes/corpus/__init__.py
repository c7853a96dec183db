"""Bundles and their audits."""
