source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: conflicting path test conditions: path <nil> is marked MustExist but parent
  <nil> MustNotExist'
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
      location: spec.containers[name:sidecar].securityContext.capabilities
      parameters:
        pathTests:
        - subPath: spec.containers[name:sidecar]
          condition: MustNotExist
        - subPath: spec.containers[name:sidecar].securityContext.capabilities
          condition: MustExist
        assign:
          value:
            drop:
            - ALL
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
  reason: Gatekeeper refuses a `MustExist` that is listed after a `MustNotExist`
