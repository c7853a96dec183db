"""Making packs: at a vector, or by completing and mending a designer's theme."""
