"""From a person's answers to their profile."""
