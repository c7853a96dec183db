"""The studio's templates, scripts and styles. `api.routes.studio` serves them."""
