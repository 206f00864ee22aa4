FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY app app
COPY templates templates
COPY static static
RUN python -m venv /opt/monty && /opt/monty/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --system --uid 10001 monty && install -d -o monty /data
COPY --from=build /opt/monty /opt/monty
ENV PATH=/opt/monty/bin:$PATH MONTY_HOST=0.0.0.0 MONTY_PORT=8000 MONTY_DATABASE=sqlite:////data/monty.sqlite
USER monty
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=8s CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$MONTY_PORT/healthz')"
CMD ["monty", "serve"]
