"""Elicitations, their profiles, and studies."""
