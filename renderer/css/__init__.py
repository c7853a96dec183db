"""Rewrites a page's CSS so that a skin can reach it.

Each literal that a knob owns becomes `var(--fu-NAME, literal)`. With no skin the page is as its author drew it.
"""
