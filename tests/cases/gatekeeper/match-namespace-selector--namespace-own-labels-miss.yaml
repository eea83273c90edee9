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
        namespaceSelector:
          matchLabels:
            env: prod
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
        env: dev
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: team-a
      labels:
        kubernetes.io/metadata.name: team-a
        env: prod
  request:
    oldObject: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: team-a
        labels:
          kubernetes.io/metadata.name: team-a
          env: prod
    operation: UPDATE
expect:
  outcome: unchanged
  reason: 'did not match: `namespaceSelector` needs `env=prod`, and the label is `dev` on the Namespace `team-a`'
  object:
    apiVersion: v1
    kind: Namespace
    metadata:
      labels:
        env: dev
        kubernetes.io/metadata.name: team-a
      name: team-a
