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
        kinds:
        - kinds:
          - Pod
        labelSelector:
          matchExpressions:
          - key: a
            operator: Equals
            values:
            - b
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
    data:
      mode: fast
expect:
  outcome: unchanged
  reason: 'did not match: `kinds` allows `Pod`, and the kind is `ConfigMap`'
  object:
    apiVersion: v1
    data:
      mode: fast
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
