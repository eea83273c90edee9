source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Deployment/shop/web was blocked due to the following policies

  guard:
    autogen-check: 'validation error: No latest. rule autogen-check failed at path /spec/template/spec/containers/0/image/'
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
          message: No latest
          pattern:
            spec:
              containers:
              - {image: '!*:latest'}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: spare, namespace: shop}
    spec:
      exceptions:
      - policyName: guard
        ruleNames: [check]
      match:
        any:
        - resources:
            kinds: [Pod, Deployment]
            namespaces: [shop]
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          automountServiceAccountToken: false
          containers:
          - name: app
            image: nginx:latest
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
  reason: 'validation error: No latest. rule autogen-check failed at path /spec/template/spec/containers/0/image/'
