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
        - '*'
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
  outcome: mutated
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: reader
      labels:
        hit: matched
    rules:
    - apiGroups:
      - ''
      resources:
      - pods
      verbs:
      - get
