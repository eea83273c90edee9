source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''cel'': ''seen''}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: classic
    spec:
      background: false
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                classic: seen
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    data:
      mode: live
  cluster: |
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata:
      name: spare-cel
      namespace: shop
    spec:
      policyRefs:
      - name: cel
        kind: MutatingPolicy
      matchConditions:
      - name: only
        expression: object.metadata.name in ['item-0', 'item-2']
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: spare-classic
      namespace: shop
    spec:
      exceptions:
      - policyName: classic
        ruleNames:
        - edit
      match:
        any:
        - resources:
            kinds:
            - ConfigMap
            names:
            - item-0
            - item-1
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
expect:
  outcome: mutated
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        cel: seen
        classic: seen
        tier: front
      annotations:
        owner: ops
    data:
      mode: live
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
