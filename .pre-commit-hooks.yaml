- id: xlsim-check
  name: xlsim check
  description: Check Chinese-Uyghur catalogues. pre-commit installs xlsim in an environment of its own.
  entry: xlsim check --strict --each
  language: python
  files: &catalogues '(?i)\.(po|tmx|xlf|xliff|sdlxliff)$|(^|/)(strings|plurals|arrays)\.xml$|(^|[/._-])(zh|ug)([._-][^/]*)?(/.*)?\.(json|srt|vtt)$'
  require_serial: true  # the model loads once

- id: xlsim-check-system
  name: xlsim check
  description: The same, with the xlsim that is already on the PATH.
  entry: xlsim check --strict --each
  language: system
  files: *catalogues
  require_serial: true
