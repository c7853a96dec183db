"""Renders on Celery workers, through Redis."""
