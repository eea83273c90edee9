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
        namespaces:
        - team-*
        excludedNamespaces:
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
expect:
  outcome: unchanged
  reason: 'did not match: `excludedNamespaces` excludes `team-a`, and this Pod is in `team-a`'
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
