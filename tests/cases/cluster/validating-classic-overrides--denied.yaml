source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource ConfigMap/shop/settings was blocked due to the following policies

  guard:
    check: 'validation error: The mode must be safe. rule check failed at path /data/mode/'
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
              kinds: [ConfigMap]
        validate:
          failureAction: Audit
          message: The mode must be safe.
          pattern:
            data: {mode: safe}
          failureActionOverrides:
          - action: Enforce
            namespaces: [sh*]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
    data:
      mode: fast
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
  reason: 'validation error: The mode must be safe. rule check failed at path /data/mode/'
