source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy check-1 failed: It needs a team.'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: alder
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: grow
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              selector:
                matchLabels:
                  team: a
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        mutate:
          patchStrategicMerge:
            data:
              mode: '{{ request.object.data.mode }}-alder'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-0
    spec:
      validationActions:
      - Deny
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - configmaps
      matchConditions:
      - name: only
        expression: '!has(object.metadata.generateName)'
      validations:
      - expression: namespaceObject.metadata.labels.env != 'prod' || has(object.metadata.annotations)
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-1
    spec:
      validationActions:
      - Deny
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - configmaps
      validations:
      - expression: object.metadata.?labels.?team.orValue('') != 'b'
        messageExpression: '''team '' + object.metadata.labels.team + '' is closed'''
        reason: Forbidden
      - expression: has(object.metadata.labels) && 'team' in object.metadata.labels
        message: It needs a team.
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-0
      namespace: lab
      labels:
        tier: front
      annotations:
        owner: ops
    data:
      mode: live
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - denied
  reason: check-1
