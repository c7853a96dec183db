"""From a request's pack, theme, brand and font to the look that renders them."""
