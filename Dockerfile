# The binary links against glibc, so the runtime image's must be no older than the build image's.
ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian12:nonroot

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM ${RUNTIME_IMAGE}
COPY --from=build /src/target/release/cr-state-metrics /cr-state-metrics
# A number, because the kubelet cannot check runAsNonRoot against a name.
USER 65532:65532
EXPOSE 8686 8687
ENTRYPOINT ["/cr-state-metrics"]
