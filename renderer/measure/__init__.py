"""What is measured on a rendered page. No browser."""
