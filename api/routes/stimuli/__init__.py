"""Pictures, sets, batches and previews."""
