version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [colour]
    # Imports point down: cmd, api, bench, llm, ai, engine.
    depguard:
      rules:
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: strict
          allow: [cmp, errors, fmt, iter, maps, math, regexp, slices, strconv, strings, sync$, unicode, periscope/engine]
        ai:
          files: ["${base-path}/ai/**"]
          deny:
            - { pkg: periscope/llm, desc: ai lies below llm }
            - { pkg: periscope/bench, desc: ai lies below bench }
            - { pkg: periscope/api, desc: ai lies below api }
        llm:
          files: ["${base-path}/llm/**"]
          deny:
            - { pkg: periscope/bench, desc: llm lies below bench }
            - { pkg: periscope/api, desc: llm lies below api }
        bot:
          files: ["${base-path}/internal/bot/**", "${base-path}/internal/answer/**"]
          deny:
            - { pkg: periscope/llm, desc: bots lie below llm }
            - { pkg: periscope/bench, desc: bots lie below bench }
            - { pkg: periscope/api, desc: bots lie below api }
        bench:
          files: ["${base-path}/bench/**"]
          deny:
            - { pkg: periscope/api, desc: bench lies below api }
        # These reach a game only through ai/game.
        no-game:
          files:
            - "${base-path}/api/**"
            - "${base-path}/web/**"
            - "${base-path}/bench/**"
            - "${base-path}/llm/**"
            - "${base-path}/internal/**"
            - "${base-path}/ai/*.go"
            - "!${base-path}/ai/games.go"
            - "!**/released.go"
            - "!**/storetest/**"
            - "!$test"
          deny:
            - { pkg: periscope/engine/submarine, desc: ask ai/game }
            - { pkg: periscope/engine/identifier, desc: ask ai/game }
            - { pkg: periscope/engine/battleship, desc: ask ai/game }
            - { pkg: periscope/engine/polyomino, desc: ask ai/game }
            - { pkg: periscope/ai/internal, desc: ask ai/game }
        api:
          files: ["${base-path}/api/**", "!$test"]
          deny:
            - { pkg: periscope/llm, desc: api does not know which player sits in a seat }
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
