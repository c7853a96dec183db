"""What every package may import: the errors and the settings."""
