source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by the API server: [spec.match.labelSelector.matchLabels.a in body must be of type string: "integer"]'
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
            a: 1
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
expect:
  invalid: true
  diagnostic: {code: invalid, line: 9}
  reason: '`a` must be a string, and YAML reads `1` as a number'
