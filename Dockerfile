# scripts/image makes the same image without Docker. Change the two together.
ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUNTIME_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
ARG RUNTIME_IMAGE
WORKDIR /src
COPY . .
# A build image that cannot link statically still serves a runtime image that has its C library.
RUN if binary=$(scripts/build-static); then \
      scripts/image-root "$binary" /image; \
    else \
      [ "$RUNTIME_IMAGE" != scratch ] && cargo build --release --locked && \
      install -D target/release/cr-state-metrics /image/cr-state-metrics; \
    fi
# Another base keeps its own CA certificates and home directory.
RUN [ "$RUNTIME_IMAGE" = scratch ] || rm -rf /image/etc /image/home

FROM ${RUNTIME_IMAGE}
COPY --from=build /image /
# A number, because the kubelet cannot check runAsNonRoot against a name.
USER 65532:65532
ENV HOME=/home/nonroot
WORKDIR /home/nonroot
EXPOSE 8686 8687
ENTRYPOINT ["/cr-state-metrics"]
