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
      location: metadata.annotations."example.com/owner"
      parameters:
        assign:
          value: team a
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      annotations:
        example.com/owner: me
    spec:
      containers:
      - name: app
        image: nginx:1.27
expect:
  outcome: unchanged
  reason: 'changed nothing: `metadata.annotations."example.com/owner"` exists, and AssignMetadata never overwrites'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        example.com/owner: me
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
