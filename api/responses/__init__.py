"""Results as HTTP answers, where several routes give the same kind."""
