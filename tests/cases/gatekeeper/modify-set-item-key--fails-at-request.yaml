source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator ModifySet.mutations.gatekeeper.sh /modify-set failed for example.com Widget default widget:
  a is not a list of values, cannot treat it as a set'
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
      location: spec.items[name:a].name
      parameters:
        values:
          fromList:
          - b
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items:
      - name: a
expect:
  outcome: failed
  reason: '`spec.items[0].name` is a string, and not a list'
