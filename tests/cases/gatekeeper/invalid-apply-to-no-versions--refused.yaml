source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: invalid applyTo for ModifySet mutator modify-set, all of group, version
  and kind must be specified'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: modify-set
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions: []
      location: spec.containers[name:*].args
      parameters:
        values:
          fromList:
          - a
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
  diagnostic: {code: invalid, line: 11}
  reason: '`versions` may not be empty'
