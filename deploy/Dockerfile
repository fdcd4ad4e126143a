# From the repository's root: docker build -f deploy/Dockerfile -t barb .
FROM debian:13-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
WORKDIR /source
COPY . .
RUN ./run package barb \
    && mkdir /barb \
    && tar -xzf build/packages/barb-[0-9]*-linux-*.tar.gz -C /barb --strip-components=1

FROM debian:13-slim
COPY --from=build /barb /opt/barb
USER 65534:65534
# It will not start on this address without BARB_SERVE_API_KEY, or BARB_SERVE_OPEN=true.
ENV BARB_SERVE_HOST=0.0.0.0
EXPOSE 8722
ENTRYPOINT ["/opt/barb/bin/barb"]
CMD ["serve"]
