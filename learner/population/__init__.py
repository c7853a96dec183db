"""The prior that new elicitations start from, fitted to earlier ones or to an outside predictor."""
