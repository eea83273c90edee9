source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: invalid location for assignmetadata assign-metadata: spec.template.metadata.labels.a'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
      location: spec.template.metadata.labels.a
      parameters:
        assign:
          value: x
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
  diagnostic: {code: invalid, line: 6}
  reason: AssignMetadata writes only `metadata.labels.NAME` or `metadata.annotations.NAME`
