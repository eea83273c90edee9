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
        name: '*-app'
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      generateName: web-app
      namespace: default
    spec:
      containers:
      - name: app
        image: nginx:1.27
expect:
  outcome: unchanged
  reason: 'did not match: `name` allows `*-app`, and this is Pod `web-app…`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      generateName: web-app
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
