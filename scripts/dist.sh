#!/usr/bin/env bash
# Builds static archives, Python wheels and their checksums, in dist/. It needs
# Python 3.11, and npm for the licence notices.
#
#   SYSTEMS  any of: linux darwin windows (all three by default)
#   ARCHES   any of: amd64 arm64 (both by default)
#   VERSION  what --version prints (git describe by default)
set -euo pipefail
cd "$(dirname "$0")/.."

read -ra systems <<<"${SYSTEMS:-linux darwin windows}"
read -ra arches <<<"${ARCHES:-amd64 arm64}"
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}

fail() {
  echo "dist: $*" >&2
  exit 1
}

# Everything is checked before the first build, which takes minutes.
[[ $version =~ ^[A-Za-z0-9._+-]+$ ]] || fail "VERSION is '$version': use only letters, digits and . _ + -"
for arch in "${arches[@]}"; do
  [[ $arch =~ ^(amd64|arm64)$ ]] || fail "ARCHES has '$arch': use amd64 or arm64"
done
for system in "${systems[@]}"; do
  [[ $system =~ ^(linux|darwin|windows)$ ]] || fail "SYSTEMS has '$system': use linux, darwin or windows"
  [[ $system != windows ]] || command -v zip >/dev/null || fail "the Windows archive needs zip: install it, or set SYSTEMS"
done
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "the wheels need Python 3.11 or later"
checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/dist"
SYSTEMS=${systems[*]} ARCHES=${arches[*]} bash scripts/notices.sh >"$stage/THIRD_PARTY_NOTICES.txt"
python3 -m venv "$stage/tools"
"$stage/tools/bin/pip" install --quiet --disable-pip-version-check hatchling==1.33.0

# The archive and the wheel are built with the same settings, so the second compiles nothing.
export CGO_ENABLED=0 GOFLAGS="${GOFLAGS:-} -trimpath"
export PERISCOPE_RELEASE=$version PERISCOPE_NOTICES=$stage/THIRD_PARTY_NOTICES.txt
for system in "${systems[@]}"; do
  for arch in "${arches[@]}"; do
    name=periscope-$version-$system-$arch
    echo "building $name" >&2
    export GOOS=$system GOARCH=$arch
    go build -ldflags "-s -w -X main.release=$version" -o "$stage/$name/" ./cmd/periscope
    (cd python && "$stage/tools/bin/hatchling" build --target wheel --directory "$stage/dist" >&2)
    cp -R README.md openapi.yaml docs "$stage/THIRD_PARTY_NOTICES.txt" "$stage/$name/"
    if [[ $system == windows ]]; then
      (cd "$stage" && zip -qrX "dist/$name.zip" "$name")
    else
      tar -C "$stage" -czf "$stage/dist/$name.tar.gz" "$name"
    fi
  done
done

(cd "$stage/dist" && "${checksum[@]}" periscope[-_]* >SHA256SUMS)
rm -rf dist
mv "$stage/dist" dist
cat dist/SHA256SUMS
