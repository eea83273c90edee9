source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator ModifySet.mutations.gatekeeper.sh /modify-set failed for example.com Widget default widget:
  unrecognized operation for modifyset:'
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
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items:
      - a
expect:
  outcome: failed
  reason: '`spec.items` cannot be modified, since the ModifySet has no `parameters`'
