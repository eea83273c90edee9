source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: b
    spec:
      location: metadata.labels.env
      parameters:
        assign:
          value: prod
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: a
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
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Namespace
    metadata:
      labels:
        kubernetes.io/metadata.name: team-a
        env: prod
        hit: matched
      name: team-a
