source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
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
      location: kind
      parameters:
        assign:
          value: Gadget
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
        - Gadget
        versions:
        - v1
      location: spec.v
      parameters:
        assign:
          value: as-gadget
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: c
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Gadget
        versions:
        - v1
      location: kind
      parameters:
        assign:
          value: Widget
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec: {}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      v: as-gadget
