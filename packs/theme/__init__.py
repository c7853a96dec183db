"""From a base and a knob vector to a theme, and back to a position."""
