source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: conflicting path test conditions: path "spec.dnsPolicy" is marked both
  MustExist and MustNotExist'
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
        pathTests:
        - subPath: spec.dnsPolicy
          condition: MustExist
        - subPath: spec.dnsPolicy
          condition: MustNotExist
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
  diagnostic: {code: invalid, line: 18}
  reason: '`spec.dnsPolicy` is tested twice, with different conditions'
