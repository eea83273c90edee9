source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator Assign.mutations.gatekeeper.sh /assign failed for example.com Widget default widget: mismatch
  between path entry (type: object) and received object (type: string). Path: size'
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
    spec:
      items:
      - name: a
      - text
expect:
  outcome: failed
  reason: '`spec.items[1]` is a string, and the location needs a map there'
