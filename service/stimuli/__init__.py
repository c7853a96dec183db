"""From a request for a stimulus to the job that renders it."""
