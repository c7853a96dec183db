"""HTTP routes and the studio pages."""
