"""Studies with people, and the prior that is learned from them."""
