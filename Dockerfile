# One image for the API and the workers. Alone it serves and renders; docker-compose.yml runs it as a fleet.
FROM python:3.15-slim-bookworm AS build
RUN python -m venv /opt/fourup
COPY . /source
RUN /opt/fourup/bin/pip install --no-cache-dir --constraint /source/scripts/pins.txt /source

FROM python:3.15-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home fourup \
    && install --directory --owner fourup --group fourup /data
COPY --from=build /opt/fourup /opt/fourup
ENV PATH=/opt/fourup/bin:$PATH FOURUP_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/fourup
EXPOSE 8000
# The check goes past any http_proxy, which Docker may set in every container.
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
# Chromium's child processes are orphaned whenever a browser ends, and Python as PID 1 would never reap them.
ENTRYPOINT ["tini", "--", "fourup"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
