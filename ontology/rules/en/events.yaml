version: 1
language: en
words:
  escape: leak, spill, run, escape, pour, flow, seep
rules:
  - name: spill
    event: om:Spill
    tree: $escape [subject|object ?amount [of ?substance]] [into|onto ?into]?
