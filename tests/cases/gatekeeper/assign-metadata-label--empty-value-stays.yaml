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
      location: metadata.labels.owner
      parameters:
        assign:
          value: admin
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels:
        owner: ''
    spec:
      containers:
      - name: app
        image: nginx:1.27
expect:
  outcome: unchanged
  reason: 'changed nothing: `metadata.labels.owner` exists, and AssignMetadata never overwrites'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        owner: ''
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
