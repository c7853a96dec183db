"""Elicitations as users run them: the learner with its screens, pictures, prefetch and packs."""
