"""The commands that run a server or a worker, and look after its data."""
