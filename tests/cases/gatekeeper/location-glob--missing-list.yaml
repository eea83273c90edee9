source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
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
          value: set
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
expect:
  outcome: unchanged
  reason: 'changed nothing: `spec.items` has no items for `*` to visit'
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
