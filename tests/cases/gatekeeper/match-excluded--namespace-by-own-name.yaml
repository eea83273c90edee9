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
        excludedNamespaces:
        - kube-*
        - '*-system'
        - team-a
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: team-a
      labels:
        kubernetes.io/metadata.name: team-a
        env: prod
expect:
  outcome: unchanged
  reason: 'did not match: `excludedNamespaces` excludes `kube-*`, `*-system` or `team-a`, and this Namespace is in `team-a`'
  object:
    apiVersion: v1
    kind: Namespace
    metadata:
      labels:
        env: prod
        kubernetes.io/metadata.name: team-a
      name: team-a
