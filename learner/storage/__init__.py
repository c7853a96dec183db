"""The database of elicitations, studies and priors."""
