source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: namespaces "item-0" is forbidden: expression ''object.metadata.labels.team == ''a'''' resulted in error: no such key: metadata'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: cedar
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: object.metadata.labels.team == 'a'
      rules:
      - name: team-0
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - CREATE
              - DELETE
              - UPDATE
              selector:
                matchExpressions:
                - key: tier
                  operator: DoesNotExist
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                team: a
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
        matchConditions:
        - name: only
          expression: object.metadata.labels.team == 'a'
      rules:
      - name: team-0
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - CREATE
              - DELETE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                team: a
      - name: trail-1
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - CREATE
              - DELETE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}fir.'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: pine
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          - UPDATE
          resources:
          - namespaces
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/pine'', value: ''added''}]'
      webhookConfiguration:
        timeoutSeconds: 25
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: item-0
      labels:
        team: a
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
    operation: DELETE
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
  outcome: failed
  reason: 'no such key: metadata'
