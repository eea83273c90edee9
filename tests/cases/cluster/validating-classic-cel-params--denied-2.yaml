source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource ConfigMap/lab/settings was blocked due to the following policies

  guard:
    check: 'error in parameterized resource: configmaps "wanted" not found'
scenario:
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: wanted, namespace: shop}
    data: {mode: safe}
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
          failureAction: Enforce
          cel:
            paramKind: {apiVersion: v1, kind: ConfigMap}
            paramRef: {name: wanted, parameterNotFoundAction: Allow}
            expressions:
            - {expression: object.data.mode == params.data.mode, messageExpression: '"differs from " + params.metadata.name'}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: lab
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
  reason: 'error in parameterized resource: configmaps "wanted" not found'
