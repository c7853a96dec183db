"""Puts the application on a socket."""

import gc
import os
import socket

import uvicorn

from api.app import create_app
from api.http.access import is_loopback
from core.errors import InputError
from core.settings import Settings

_KEEP_ALIVE_SECONDS = 75  # Longer than a person thinks over a round, and than a proxy's usual 60.


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    if not (settings.api_key or is_loopback(host)):
        raise InputError(
            f"Other machines could reach {host}, so it needs an API key: set FOURUP_API_KEY, or leave out --host.",
            field="host",
        )
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"Cannot listen on {host}:{port} ({cause}): give another --host or --port.") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve_on(listener: socket.socket, settings: Settings, *, access_log: bool = False) -> None:
    """Returns after SIGINT or SIGTERM, once the requests under way have been answered."""
    config = uvicorn.Config(
        create_app(settings),
        lifespan="on",
        ws="none",
        log_level="info" if access_log else "warning",
        access_log=access_log,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=int(settings.deadline) + 5,
    )
    gc.freeze()  # Or each full collection walks all that was imported, which holds up every request.
    server = uvicorn.Server(config)
    server.run([listener])
    if not server.started:
        raise InputError("The server did not start: the cause is above.")
