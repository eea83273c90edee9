source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e; the skip itself follows pkg/webhook/mutation.go
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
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
    spec:
      containers:
      - name: app
        image: nginx:1.27
  request:
    userInfo:
      username: system:serviceaccount:gatekeeper-system:gatekeeper-admin
expect:
  outcome: unchanged
  reason: 'was skipped: it never mutates the requests of its own user, `system:serviceaccount:gatekeeper-system:gatekeeper-admin`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
