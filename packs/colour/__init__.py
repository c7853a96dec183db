"""Colour maths, the designed palette, and a base's colours under the knobs."""
