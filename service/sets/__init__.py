"""Sets and sweeps: their vectors, their control and their files."""
