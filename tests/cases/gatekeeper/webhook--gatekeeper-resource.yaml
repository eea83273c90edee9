source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e; the skip itself follows pkg/webhook/mutation.go
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: other
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.dnsPolicy
      parameters:
        assign:
          value: None
expect:
  outcome: unchanged
  reason: 'was skipped: it never mutates its own kinds, and this is in `mutations.gatekeeper.sh`'
  object:
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: other
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.dnsPolicy
      parameters:
        assign:
          value: None
