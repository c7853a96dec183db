"""Simulations of ratings, reranking, contexts and top-ups."""
