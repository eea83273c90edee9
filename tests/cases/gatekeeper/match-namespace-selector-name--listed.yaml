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
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values:
            - team-a
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: team-a
    spec:
      containers:
      - name: app
        image: nginx:1.27
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: team-a
      labels:
        kubernetes.io/metadata.name: team-a
        env: prod
expect:
  outcome: unchanged
  reason: 'did not match: `namespaceSelector` needs `kubernetes.io/metadata.name notin (team-a)`, and the label is `team-a` on the Namespace `team-a`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: team-a
    spec:
      containers:
      - image: nginx:1.27
        name: app
