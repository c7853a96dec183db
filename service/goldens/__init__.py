"""Screenshot tests: suites in `fourup.toml`, their baselines, and the check against them."""
