"""Simulated clients put through the real rounds, beside baselines."""
