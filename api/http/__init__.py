"""What every request passes: access, middleware, problem documents and metrics."""
