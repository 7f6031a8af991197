version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        fyne:
          files: ["!**/cmd/orca-desktop/**", "!**/internal/bench/bare/**", "!**/app/**", "!**/views/**"]
          deny:
            - { pkg: fyne.io, desc: "only cmd/orca-desktop, app and views draw" }
            - { pkg: orca/app, desc: "imports point down" }
            - { pkg: orca/views, desc: "imports point down" }
        driver:
          files: ["!**/cmd/orca-desktop/**", "!**/internal/bench/bare/**"]
          deny:
            - { pkg: fyne.io/fyne/v2/app, desc: "only cmd/orca-desktop links the GL driver" }
        app:
          files: ["${base-path}/app/**"]
          deny:
            - { pkg: orca/journal, desc: "the app reaches the journal through the host" }
        views:
          files: ["${base-path}/views/**"]
          list-mode: lax
          allow: [orca/chat, orca/i18n, orca/internal/match, orca/views]
          deny:
            - { pkg: orca/, desc: "views take plain values and small interfaces" }
        i18n:
          files: ["${base-path}/i18n/**"]
          list-mode: lax
          allow: [orca/chat, orca/i18n, orca/internal/commandname]
          deny:
            - { pkg: orca/, desc: "i18n knows only the vocabulary" }
        host:
          files: ["${base-path}/host/**"]
          deny:
            - { pkg: orca/i18n, desc: "the host refuses with codes, never with words" }
        journal:
          files: ["${base-path}/journal/**"]
          list-mode: lax
          allow: [orca/chat, orca/journal, orca/internal/match, orca/internal/testrig]
          deny:
            - { pkg: orca/, desc: "the journal knows only the vocabulary" }
        agents:
          files: ["${base-path}/internal/agent/**"]
          deny:
            - { pkg: orca/journal, desc: "no adapter writes the journal" }
            - { pkg: orca/host, desc: "imports point down" }
        chat:
          files: ["${base-path}/chat/**", "!$test"]
          deny:
            - { pkg: orca/, desc: "the vocabulary imports nothing of ours" }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [orca]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
