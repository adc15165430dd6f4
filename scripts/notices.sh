#!/usr/bin/env bash
# Prints the licence notices of the libraries inside the binary: Go's own, the
# Go modules that it links, and the API viewer's JavaScript. It needs npm, as the
# Go module that embeds the viewer leaves the viewer's notices out.
#
#   SYSTEMS  the values of GOOS to cover (this machine's by default)
#   ARCHES   the same for GOARCH
set -euo pipefail
shopt -s nullglob nocaseglob
cd "$(dirname "$0")/.."
export LC_ALL=C CGO_ENABLED=0

read -ra systems <<<"${SYSTEMS:-$(go env GOOS)}"
read -ra arches <<<"${ARCHES:-$(go env GOARCH)}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "notices: $*" >&2
  exit 1
}
command -v npm >/dev/null || fail "the API viewer's notices come from npm: install it"

# notices prints the licence files in a folder under a title, and fails if there are none.
notices() {
  local title=$1 file found=1
  for file in "$2"/{licen[cs]e*,copying*,notice*,patents*,*-bundle.js.license.txt,third_party_license[s]/*}; do
    [[ -f $file && $file != *.go ]] || continue
    printf '\n======== %s: %s\n\n' "$title" "${file##*/}"
    cat "$file"
    found=0
  done
  return $found
}

echo "Periscope's binary contains the libraries below. These notices are theirs, and grant no licence to Periscope itself."
echo "Each Go module is used unchanged. To get its source code, run: go mod download -json MODULE@VERSION"

# Some distributions keep Go's licence beside its root.
root=$(go env GOROOT)
notices "Go $(go env GOVERSION)" "$root" || notices "Go $(go env GOVERSION)" "$root/.." || fail "Go has no licence file in $root"

# A module may hold other people's code, with its licence, in any folder above a package.
for system in "${systems[@]}"; do
  for arch in "${arches[@]}"; do
    GOOS=$system GOARCH=$arch go list -deps \
      -f '{{with .Module}}{{if not .Main}}{{.Path}}|{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/periscope
  done
done | while IFS='|' read -r module version top folder; do
  while [[ ${#folder} -ge ${#top} ]]; do
    echo "$module${folder#"$top"} $version|$top|$folder"
    folder=${folder%/*}
  done
done | sort -u >"$scratch/folders"
while IFS='|' read -r title top folder; do
  notices "$title" "$folder" || [[ $folder != "$top" ]] || fail "$title has no licence file"
done <"$scratch/folders"

bundle=$(go list -f '{{.Dir}}' github.com/swaggest/swgui/v5/static)/swagger-ui-bundle.js.gz
viewer=$(gzip -dc "$bundle" | grep -o 'PACKAGE_VERSION:"[0-9.]*"' | cut -d'"' -f2) || fail "$bundle names no version"
npm install --prefix "$scratch" --ignore-scripts --omit=optional --no-audit --no-fund --loglevel=error \
  "swagger-ui@$viewer" "swagger-ui-dist@$viewer" >&2

printf '\nThe API viewer is Swagger UI %s. The packages that it depends on follow, whether or not its bundle uses them.\n' "$viewer"
npm query --prefix "$scratch" '*' | node -e '
  for (const p of JSON.parse(fs.readFileSync(0))) if (p.location) console.log([p.name, p.license ?? "unnamed", p.path].join("|"))' |
  sort -u -t'|' -k1,1 | while IFS='|' read -r name licence folder; do
  notices "$name" "$folder" || printf '\n======== %s\n\nIts package has no licence file, and names this licence: %s\n' "$name" "$licence"
done
