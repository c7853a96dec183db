"""Batches: many sets and stimuli, rendered behind interactive work, by whichever API node is alive."""
