source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "validate-policy.kyverno.svc" denied the request: path: spec.rules[0].mutate.targets.: auth check fails, additional privileges are required for the service account ''system:serviceaccount:kyverno:kyverno-background-controller'': system:serviceaccount:kyverno:kyverno-background-controller requires permissions update for resource v1/Namespace'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: existing
    spec:
      background: false
      rules:
      - name: existing
        match:
          any:
          - resources:
              kinds:
              - Service
              names:
              - trigger
              operations:
              - UPDATE
        mutate:
          targets:
          - apiVersion: v1
            kind: Namespace
            name: first
          patchStrategicMerge:
            metadata:
              labels:
                existing: seen
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
      selector:
        app: web
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: first
      labels:
        team: a
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: second
      annotations:
        owner: ops
  request:
    operation: UPDATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
expect:
  invalid: true
  diagnostic: {code: invalid}
  reason: update
