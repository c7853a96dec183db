"""Bundle and theme to pixels: CSS rewriting, Chromium, page measurements and picture diffs."""
