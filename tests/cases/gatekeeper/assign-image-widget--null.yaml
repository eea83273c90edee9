source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation for mutator AssignImage.mutations.gatekeeper.sh /assign-image failed for example.com Widget default
  widget: expected value at AssignImage location to be a string, got of type string'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1alpha1
    kind: AssignImage
    metadata:
      name: assign-image
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.image
      parameters:
        assignDomain: example.com
        assignTag: :1
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      image: null
expect:
  outcome: failed
  reason: '`spec.image` is null, and not a string'
