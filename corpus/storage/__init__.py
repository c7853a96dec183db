"""Where bundles are kept: their content by hash, and the index of their ids."""
