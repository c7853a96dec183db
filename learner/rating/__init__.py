"""Like and dislike: a model over plain feature vectors, and the format that is built on it."""
