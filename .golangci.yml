version: "2"
run:
  build-tags: [browsers]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [colour]
    # The layers of docs/architecture.md, from the top. Each rule denies all of the project's packages, and then
    # allows those of its own layer and of lower ones. cmd may import anything.
    depguard:
      rules:
        bench:
          files:
            - "${base-path}/bench/**"
          list-mode: lax
          deny: &upwards [{ pkg: periscope, desc: imports point down the table in docs/architecture.md }]
          allow: [periscope/bench, periscope/llm, periscope/internal, periscope/ai, periscope/engine]
        # api does not import llm, because it does not know which player sits in a seat.
        api:
          files:
            - "${base-path}/api/**"
            - "!$test"
          list-mode: lax
          deny: *upwards
          allow: [periscope$, periscope/api, periscope/web, periscope/internal, periscope/ai, periscope/engine]
        web:
          files:
            - "${base-path}/web/**"
            - "!$test"
          list-mode: lax
          deny: *upwards
          allow: [periscope/web, periscope/internal, periscope/ai, periscope/engine]
        session:
          files:
            - "${base-path}/internal/session/**"
            - "${base-path}/internal/scheduler/**"
          list-mode: lax
          deny: *upwards
          allow: [periscope/internal, periscope/ai, periscope/engine]
        store:
          files:
            - "${base-path}/internal/store/**"
            - "${base-path}/internal/record/**"
            - "!$test"
          list-mode: lax
          deny: *upwards
          allow: [periscope/internal/store, periscope/internal/record, periscope/ai, periscope/engine]
        llm:
          files:
            - "${base-path}/llm/**"
          list-mode: lax
          deny: *upwards
          allow:
            - periscope/llm
            - periscope/internal/bot
            - periscope/internal/answer
            - periscope/internal/queue
            - periscope/internal/textfile
            - periscope/ai
            - periscope/engine
        bot:
          files:
            - "${base-path}/internal/bot/**"
            - "${base-path}/internal/answer/**"
          list-mode: lax
          deny: *upwards
          allow:
            - periscope/internal/bot
            - periscope/internal/answer
            - periscope/internal/queue
            - periscope/internal/textfile
            - periscope/ai
            - periscope/engine
        ai:
          files:
            - "${base-path}/ai/**"
          list-mode: lax
          deny: *upwards
          allow: [periscope/ai, periscope/engine]
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: strict
          allow: [cmp, errors, fmt, iter, maps, math, regexp, slices, strconv, strings, sync$, unicode, periscope/engine]
        # These are shared by several layers, and import none.
        utilities:
          files:
            - "${base-path}/internal/metrics/**"
            - "${base-path}/internal/queue/**"
            - "${base-path}/internal/textfile/**"
            - "!$test"
          deny: *upwards
        # These reach a game only through ai/game.
        no-game:
          files:
            - "${base-path}/cmd/periscope/*.go"
            - "${base-path}/api/**"
            - "${base-path}/web/**"
            - "${base-path}/bench/**"
            - "${base-path}/llm/**"
            - "${base-path}/internal/**"
            - "${base-path}/ai/*.go"
            - "!${base-path}/ai/games.go"
            - "!**/storetest/**"
            - "!$test"
          deny:
            - { pkg: periscope/engine/submarine, desc: ask ai/game }
            - { pkg: periscope/engine/identifier, desc: ask ai/game }
            - { pkg: periscope/engine/battleship, desc: ask ai/game }
            - { pkg: periscope/engine/polyomino, desc: ask ai/game }
            - { pkg: periscope/ai/internal, desc: ask ai/game }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [periscope]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
