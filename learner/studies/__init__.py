"""Studies with people that can prove the method wrong: who is asked what, and what their answers show."""
