source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'switched off by a schema conflict: Assign/a, Assign/b'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: a
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items[name:a].v.w
      parameters:
        assign:
          value: 1
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: b
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items[name:b].v[k:c].w
      parameters:
        assign:
          value: 1
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec: {}
expect:
  outcome: unchanged
  reason: '`a` is switched off by a schema conflict: `spec.items[name: a].v` is a map to `a`, but a list keyed by `k` to `b`'
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec: {}
