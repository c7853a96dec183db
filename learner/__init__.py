"""Answers to a profile: posterior, next question, stopping, storage, simulation and reports."""
