source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: assign must set one of `externalData`, `value` or `fromMetadata`: invalid
  assign field'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: assign
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.dnsPolicy
      parameters:
        assign: {}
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
  diagnostic: {code: invalid, line: 15}
  reason: needs exactly one of `value`, `fromMetadata` and `externalData`
