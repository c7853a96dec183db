"""The model of a taste: the knob space, how people choose, and the prior and posterior."""
