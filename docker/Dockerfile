# From the top of the checkout: docker build -f docker/Dockerfile -t riposte .
# BASE may be any image of Debian 12.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN ./dev package

FROM ${BASE}
COPY --from=build /source/build/release/riposte_*.deb /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
      -o Dpkg::Options::=--path-include='/usr/share/doc/riposte/*' ca-certificates /tmp/riposte_*.deb \
 && rm -rf /tmp/riposte_*.deb /var/lib/apt/lists/* /var/cache/apt/* \
 && install -d -o 10001 -g 10001 /data

# The admin port is open to the container's own network, for a backend and for Prometheus. Do not publish it.
ENV RIPOSTE_BIND=0.0.0.0 RIPOSTE_ADMIN_BIND=0.0.0.0 RIPOSTE_DATA=/data RIPOSTE_PRACTICE=true
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777/tcp 7777/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["riposte", "health"]
ENTRYPOINT ["riposte"]
CMD ["serve"]
