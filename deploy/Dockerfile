# Build from the repository's root: docker build -f deploy/Dockerfile -t genonym .
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/genonym UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-install-project
COPY README.md LICENSE CREDITS.md ./
COPY shared shared
COPY services services
RUN uv sync --frozen --no-editable

FROM python:3.12-slim
RUN useradd --uid 10001 --no-create-home genonym
COPY --from=build /opt/genonym /opt/genonym
ENV PATH=/opt/genonym/bin:$PATH GENONYM_HOME=/tmp/genonym GENONYM_HOST=0.0.0.0 GENONYM_METRICS_PORT=8000
WORKDIR /tmp
USER 10001
EXPOSE 8000
ENTRYPOINT ["genonym"]
