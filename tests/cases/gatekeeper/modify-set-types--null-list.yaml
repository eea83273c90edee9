source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator ModifySet.mutations.gatekeeper.sh /modify-set failed for example.com Widget default widget:
  <nil> is not a list of values, cannot treat it as a set'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: modify-set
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
          - 1
          - '2'
          - true
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items: null
expect:
  outcome: failed
  reason: '`spec.items` is null, and not a list'
