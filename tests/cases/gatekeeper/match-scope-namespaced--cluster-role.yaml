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
        scope: Namespaced
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: reader
    rules:
    - apiGroups:
      - ''
      resources:
      - pods
      verbs:
      - get
expect:
  outcome: unchanged
  reason: 'did not match: `scope` is `Namespaced`, and this ClusterRole is cluster-scoped'
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: reader
    rules:
    - apiGroups:
      - ''
      resources:
      - pods
      verbs:
      - get
