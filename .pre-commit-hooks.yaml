- id: notes2cards-check
  name: notes2cards check
  description: Re-derives the mathematics in LaTeX and Obsidian notes, and blocks a commit that has a slip.
  entry: notes2cards check --hook
  language: python
  files: (?i)\.(tex|md)$
  # One process uses all cores and reads each preamble once.
  require_serial: true
  # Warnings do not fail the hook, and would otherwise be hidden.
  verbose: true
