"""The packs that exist, and the nearest of them to a vector."""
