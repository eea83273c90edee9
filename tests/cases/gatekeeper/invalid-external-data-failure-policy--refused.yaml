source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by the API server: [spec.parameters.assign.externalData.failurePolicy in body should be one of [UseDefault
  Ignore Fail]]'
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
        assign:
          externalData:
            provider: p
            failurePolicy: Skip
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
  reason: '`failurePolicy` cannot be `Skip`'
