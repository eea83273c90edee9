source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation not converging: mutation not converging for example.com Gizmo default widget'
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
        - Gizmo
        versions:
        - v1
      location: kind
      parameters:
        assign:
          value: Widget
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
      location: kind
      parameters:
        assign:
          value: Gizmo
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
        - Widget
        versions:
        - v1
      location: kind
      parameters:
        assign:
          value: Gadget
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec: {}
expect:
  outcome: failed
  reason: 'Gatekeeper''s mutators do not converge: after 4 passes the object is still changed by `b`'
