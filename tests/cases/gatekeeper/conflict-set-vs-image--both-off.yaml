source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'switched off by a schema conflict: ModifySet/modify-set, AssignImage/assign-image'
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
      location: spec.image
      parameters:
        values:
          fromList:
          - a
    ---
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
        assignTag: :1
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec: {}
expect:
  outcome: unchanged
  reason: 'is switched off by a schema conflict: `spec.image` is a string to `assign-image`, but a set to `modify-set`'
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec: {}
