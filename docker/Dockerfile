# From the top of the checkout: docker build -f docker/Dockerfile -t riposte .
# BASE may be any image of Debian 12.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN ./dev package debian

FROM ${BASE}
COPY --from=build /source/build/release/riposte_*.deb /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
      -o Dpkg::Options::=--path-include='/usr/share/doc/riposte/*' ca-certificates /tmp/riposte_*.deb \
 && rm -rf /tmp/riposte_*.deb /var/lib/apt/lists/* /var/cache/apt/* \
 && install -d -o 10001 -g 10001 /data

# Only the operator knows who can reach these ports, so the server does not start until it has TLS or is told that it
# needs none. The admin port is for a backend and for Prometheus, on the container's own network. Do not publish it.
ENV RIPOSTE_BIND=0.0.0.0 RIPOSTE_ADMIN_BIND=0.0.0.0 RIPOSTE_DATA=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777/tcp 7777/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["riposte", "health"]
ENTRYPOINT ["riposte"]
CMD ["serve"]
