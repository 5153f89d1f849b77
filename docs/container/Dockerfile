# Scorepad alone, on port 8052, with its pads and daily backups in /data. Build it from the top folder.
FROM python:3.13-slim-bookworm

# For names in Hebrew, Arabic and Chinese on a PDF.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core libfribidi0 fonts-wqy-microhei \
    && rm -r /var/lib/apt/lists/*

WORKDIR /source
COPY pyproject.toml requirements.txt README.md LICENSE ./
COPY scorepad scorepad
COPY templates templates
COPY static static
RUN pip install --no-cache-dir --constraint requirements.txt .

# A fixed number, so that the volume is still this user's after an upgrade.
RUN useradd --uid 8052 scorepad && install --directory --owner scorepad --mode 700 /data
USER scorepad
WORKDIR /data
VOLUME /data
ENV SCOREPAD_DATA=/data
EXPOSE 8052
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8052/healthz')"]
CMD ["scorepad"]
