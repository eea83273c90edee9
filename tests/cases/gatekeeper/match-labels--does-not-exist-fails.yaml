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
          matchLabels:
            app: web
          matchExpressions:
          - key: tier
            operator: In
            values:
            - a
            - b
          - key: skip
            operator: DoesNotExist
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
        app: web
        tier: a
        skip: ''
    spec:
      containers:
      - name: app
        image: nginx:1.27
expect:
  outcome: unchanged
  reason: 'did not match: `labelSelector` needs `!skip`, and the label is ``'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        app: web
        skip: ''
        tier: a
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
