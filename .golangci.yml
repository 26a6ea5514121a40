version: "2"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [zhupi]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [unparam, gocognit, dupl]
  settings:
    errcheck:
      exclude-functions:
        - (*github.com/yalue/onnxruntime_go.SessionOptions).Destroy
    modernize:
      disable: [embedlit] # naming the embedded type often reads better
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard: # the import rules of docs/architecture.md
      rules:
        words:
          files: ["**/scoring/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        scoring:
          files: ["**/scoring/**", "!$test", "!**/scoring/**/train/**"]
          deny:
            - { pkg: zhupi/app, desc: parts are handed what they need }
            - { pkg: zhupi/assets, desc: parts are handed what they need }
            - { pkg: zhupi/storage, desc: parts are handed what they need }
            - { pkg: zhupi/ui, desc: parts show nothing }
        storage:
          files: ["**/storage/**", "!$test"]
          list-mode: lax
          allow: [zhupi/scoring$, zhupi/scoring/text$, zhupi/storage]
          deny:
            - { pkg: zhupi/, desc: storage knows only the shared words }
        app:
          files: ["**/app/**", "!$test"]
          deny:
            - { pkg: zhupi/ui, desc: one service for both interfaces }
        ui:
          files: ["**/ui/**", "!$test"]
          list-mode: lax
          allow: [zhupi/app$, zhupi/scoring$, zhupi/assets$, zhupi/ui]
          deny:
            - { pkg: zhupi/, desc: "an interface shows and asks, through app" }
        assets:
          files: ["**/assets/*.go", "!$test"]
          deny:
            - { pkg: zhupi/, desc: assets are only files }
        fyne:
          files: [$all, "!**/ui/gui/**", "!**/main.go"]
          deny:
            - { pkg: fyne.io, desc: only the window knows Fyne }
        sql:
          files: [$all, "!**/storage/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: only storage speaks SQL }
            - { pkg: modernc.org/sqlite, desc: only storage speaks SQL }
        onnx:
          files: [$all, "!**/scoring/onnx/**"]
          deny:
            - { pkg: github.com/yalue/onnxruntime_go, desc: "only scoring/onnx loads the runtime, with telemetry off" }
        testkit:
          files: [$all, "!$test", "!**/internal/**"]
          deny:
            - { pkg: zhupi/internal/testkit, desc: for tests only }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
