source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'switched off by a schema conflict: ModifySet/add, Assign/assign'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: add
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items
      parameters:
        values:
          fromList:
          - name: a
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: assign
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items[name:*].size
      parameters:
        assign:
          value: 1
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items: []
expect:
  outcome: unchanged
  reason: 'is switched off by a schema conflict: `spec.items` is a list keyed by `name` to `assign`, but a set to `add`'
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items: []
