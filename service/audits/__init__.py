"""Audits: whether a bundle is fit to be a stimulus, and for which knobs."""
