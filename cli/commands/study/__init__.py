"""`fourup study`."""
