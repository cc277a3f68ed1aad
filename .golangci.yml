version: "2"

linters:
  enable:
    - bodyclose
    - copyloopvar
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/pageclass/pageclass

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
