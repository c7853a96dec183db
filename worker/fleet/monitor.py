"""The application for Celery's own tools, as in `celery -A worker.fleet.monitor inspect stats`."""

from core.settings import read_settings
from worker.fleet.process import redis_url_of
from worker.fleet.tasks import celery_app

app = celery_app(redis_url_of(read_settings()))
