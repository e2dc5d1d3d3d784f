# docker build -t wenqu .                          the site and its workers
# docker build -t wenqu-gpu --build-arg EXTRAS=[gpu] .   with torch, for a worker on a GPU
FROM python:3.11-slim-bookworm AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheel /source

FROM python:3.11-slim-bookworm
ARG EXTRAS=""
# LibreOffice reads .doc, .wps, .rtf, .odt and .ppt; OCR's image library needs libGL and GLib.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libreoffice-writer-nogui libreoffice-impress-nogui libgl1 libglib2.0-0 \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=wheel,source=/wheel,target=/wheel \
    pip install --no-cache-dir "$(ls /wheel/*.whl)$EXTRAS"
RUN useradd --create-home --uid 1000 wenqu && install -d -o wenqu /data /models /uploads

USER wenqu
WORKDIR /home/wenqu
ENV WENQU_DATA=/data WENQU_MODELS=/models HF_HOME=/models/hub WENQU_LOG_FORMAT=json
VOLUME ["/data", "/models"]
EXPOSE 8000
HEALTHCHECK --start-period=20m CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["wenqu"]
CMD ["start", "--host", "0.0.0.0"]
