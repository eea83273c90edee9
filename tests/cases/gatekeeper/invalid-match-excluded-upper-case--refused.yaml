source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by the API server: [spec.match.excludedNamespaces[0] in body should match ''^\*?[-:a-z0-9]*\*?$'']'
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
        - Prod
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
  diagnostic: {code: invalid, line: 8}
  reason: a pattern may hold only lower-case letters, digits, `-` and `:`, with a `*` at either end
