source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator Assign.mutations.gatekeeper.sh /assign failed for example.com Widget default widget: mismatch
  between path entry (type: object) and received object (type: []interface {}). Path: b'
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
      location: spec.a.b.c
      parameters:
        assign:
          value: set
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      a:
      - 1
expect:
  outcome: failed
  reason: '`spec.a` is a list, and the location needs a map there'
