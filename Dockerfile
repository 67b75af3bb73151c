FROM python:3.12-slim AS install
WORKDIR /src
COPY . .
RUN python -m venv /opt/whel && /opt/whel/bin/pip install --no-cache-dir --constraint constraints.txt ".[plots,documents]"

FROM python:3.12-slim
# Fonts for the names in plots and reports, in any script.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home whel && install -d -o whel /workspace
COPY --from=install /opt/whel /opt/whel
ENV PATH=/opt/whel/bin:$PATH WHEL_HOME=/workspace
USER whel
WORKDIR /home/whel
VOLUME /workspace
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
ENTRYPOINT ["whel"]
CMD ["serve", "--host", "0.0.0.0"]
