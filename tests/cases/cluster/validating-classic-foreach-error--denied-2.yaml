source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Pod/shop/web was blocked due to the following policies

  guard:
    check: 'validation failure: failed to check deny conditions: failed to substitute variables in condition key: failed to resolve element.workingDir at path : JMESPath query failed: Unknown key "workingDir" in path'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: guard}
    spec:
      background: false
      rules:
      - name: check
        match:
          any:
          - resources:
              kinds: [Pod]
        validate:
          failureAction: Enforce
          foreach:
          - list: request.object.spec.containers
            deny:
              conditions:
                any:
                - {key: '{{ element.workingDir }}', operator: Equals, value: /}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
        workingDir: /a
      - name: side
        image: envoy
  request:
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - denied
  reason: 'validation failure: failed to check deny conditions'
