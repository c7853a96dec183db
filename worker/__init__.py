"""Where renders run and are kept: Celery tasks, the Redis cache and their in-process twin."""
