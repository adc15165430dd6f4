# The build runs on the builder's own processor, whatever the image is for.
FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
# For the licence notices.
RUN apk add --no-cache bash npm
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=devel
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/periscope ./cmd/periscope
RUN SYSTEMS=$TARGETOS ARCHES=$TARGETARCH bash scripts/notices.sh >/out/THIRD_PARTY_NOTICES.txt
RUN mkdir /out/data

# Alpine brings the root certificates for model endpoints, and wget for the check.
FROM alpine:3.22
COPY --from=build /out/periscope /usr/local/bin/periscope
COPY --from=build /out/THIRD_PARTY_NOTICES.txt /usr/share/doc/periscope/
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
VOLUME /data
USER 65532:65532
ENV PERISCOPE_STORE=file:/data/games.db
ENV PERISCOPE_ADDR=:8080
# A container listens on every interface even when its port is published only on
# loopback, so the check of Host has to be asked for. Set your own names here.
ENV PERISCOPE_ALLOWED_HOST=localhost
EXPOSE 8080
# Not /readyz: restarting a replica would not bring its store back.
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
    CMD wget -q -O /dev/null "http://127.0.0.1:${PERISCOPE_ADDR##*:}/healthz" || exit 1
ENTRYPOINT ["periscope"]
CMD ["serve"]
