source: written for this project
truth: kubectl 1.34.3
scenario:
  setup: {engineOnly: true}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {on: yes, mode: 0644, count: 1_000, day: 2026-01-01}
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: default}
    spec: {"true": true, mode: 420, count: 1000, day: "2026-01-01"}
