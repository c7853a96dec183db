"""Token files as design tools save them: their sets and modes, and which token has which role."""
