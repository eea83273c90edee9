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
      location: spec.v
      parameters:
        pathTests:
        - subPath: spec.v
          condition: MustNotExist
        assign:
          value: set
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      v: null
expect:
  outcome: unchanged
  reason: 'was stopped by a path test: `spec.v` must not exist, and it does'
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      v: null
