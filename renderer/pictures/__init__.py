"""Pixels: encoding them, and comparing pictures. No browser."""
