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
        labelSelector:
          matchExpressions:
          - key: tier
            operator: NotIn
            values:
            - a
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels:
        tier: a
    spec:
      containers:
      - name: app
        image: nginx:1.27
expect:
  outcome: unchanged
  reason: 'did not match: `labelSelector` needs `tier notin (a)`, and the label is `a`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        tier: a
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
