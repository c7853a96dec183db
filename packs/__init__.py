"""The design space: knobs, themes, fonts, gates and the catalogue. No browser."""
