source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator Assign.mutations.gatekeeper.sh /assign failed for example.com Widget default widget: cast
  error, unable to case string to map[string]interface{}'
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
      location: spec.items[name:a]
      parameters:
        assign:
          value:
            name: a
            size: 1
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items:
      - text
      - name: a
expect:
  outcome: failed
  reason: '`spec.items` holds a string, and the location needs maps there'
