# Scorepad behind Caddy, which gets and renews the HTTPS certificate. See ../servers.md.
name: scorepad

services:
  scorepad:
    build:
      context: ../..
      dockerfile: docs/container/Dockerfile
    environment:
      SCOREPAD_PUBLIC_URL: https://${SCOREPAD_DOMAIN:?give the host name, such as whist.example.org}
      # Caddy has a private address that may change. Publish no port here, so that only it gets in.
      SCOREPAD_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      SCOREPAD_NEW_PAD_CODE: ${SCOREPAD_NEW_PAD_CODE:-}
    volumes:
      - pads:/data
    # Scorepad makes a backup as it stops, which may take more than the usual ten seconds.
    stop_grace_period: 90s
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      SCOREPAD_DOMAIN: ${SCOREPAD_DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - scorepad
    restart: unless-stopped

volumes:
  pads:
  certificates:
