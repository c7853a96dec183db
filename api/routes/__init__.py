"""One module of routes for each thing that users do. `api.app` includes them all."""
