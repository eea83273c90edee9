source: written for this project
truth: reported of Gatekeeper 3.24, and model-derived from its commit 96a7dc55, which compiles a mutator's selectors as it is made; not run
scenario:
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata: {name: example}
    spec:
      match:
        namespaceSelector:
          matchExpressions:
          - {key: app, operator: In}
      location: metadata.labels.team
      parameters:
        assign: {value: a}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 6}
  reason: In
