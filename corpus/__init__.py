"""Bundles: loading, the durable store and its index, and the built-in screens. No browser."""
