"""Text and CSS values, as every format of theme file reads them."""
