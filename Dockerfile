FROM python:3.12-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/halfturn \
    && /opt/halfturn/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/halfturn /opt/halfturn
RUN useradd --system --uid 10001 halfturn && install -d -o halfturn /data
ENV PATH=/opt/halfturn/bin:$PATH DATABASE_URL=sqlite:////data/halfturn.db PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=300s CMD ["halfturn", "health"]
ENTRYPOINT ["halfturn"]
CMD ["run"]
