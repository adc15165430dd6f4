# Running and testing need only Go: go run ./cmd/periscope, and go test ./...

.PHONY: build ci compatibility load kills browsers conformance local-model dist
.PHONY: python python-speed python-adapters python-inspect python-openenv python-trl python-verifiers

build:
	go build -o periscope ./cmd/periscope

# Everything that CI checks.
ci:
	bash .ci/run

# Checks that the last release's documented behaviour and stored data still work.
compatibility:
	go test ./cmd/periscope/internal/release
	go test ./cmd/periscope -run 'ReleasedFlags|FlagsInTheDocs'
	go test ./ai ./api ./bench -run '^Example'
	bash scripts/check-openapi.sh

# The server's speed, as ratios. Pass flags in ARGS.
load: build
	go run ./cmd/periscope/internal/load ./periscope $(ARGS)

# Kills a server on a file 60 times, under load. "go test" does so 4 times.
kills:
	go test ./cmd/periscope/internal/faults -v -run 'Faults/on_a_file' -kills 60

# A whole game in Firefox and in WebKit. It needs geckodriver, WebKitWebDriver and xvfb-run on PATH.
browsers:
	xvfb-run -a go test ./web -tags browsers -count 1 -v -run OtherBrowsers

# Schemathesis against openapi.yaml. Pass flags in ARGS.
conformance:
	bash scripts/conformance.sh $(ARGS)

# A small open chat model behind an OpenAI-compatible server on loopback.
local-model:
	bash scripts/local-model.sh

# The Python package's lint, types and tests, as in CI.
python:
	bash scripts/python.sh

# Its speed, beside TextArena's.
python-speed:
	bash scripts/python.sh speed

# Each adapter against its framework's current release. These are too heavy for CI.
python-adapters: python-inspect python-openenv python-trl python-verifiers
python-inspect python-openenv python-trl python-verifiers:
	bash scripts/python.sh $(@:python-%=%)

# Static archives and Python wheels for Linux, macOS and Windows, in dist/.
dist:
	bash scripts/dist.sh
