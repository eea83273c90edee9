source: written for this project
truth: reported of Gatekeeper 3.24; neither its source nor a run was at hand
scenario:
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata: {name: example}
    spec:
      match:
        labelSelector:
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
