source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
      match:
        namespaces:
        - prod
        - team-*
        - '*-dev'
        - '*test*'
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: other
      labels:
        kubernetes.io/metadata.name: other
expect:
  outcome: unchanged
  reason: 'did not match: `namespaces` allows `prod`, `team-*`, `*-dev` or `*test*`, and this Namespace is in `other`'
  object:
    apiVersion: v1
    kind: Namespace
    metadata:
      labels:
        kubernetes.io/metadata.name: other
      name: other
