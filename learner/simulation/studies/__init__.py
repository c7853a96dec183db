"""The studies and the population prior, tried on simulated clients."""
