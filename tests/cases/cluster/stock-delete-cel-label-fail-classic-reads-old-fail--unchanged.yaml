source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - DELETE
          resources:
          - secrets
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - DELETE
          resources:
          - pods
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
      failurePolicy: Fail
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Secret
              - Pod
              operations:
              - DELETE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                was: '{{ request.oldObject.metadata.labels.tier }}'
  resources: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: item-0
      namespace: kube-system
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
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
expect:
  outcome: unchanged
  object:
    kind: Secret
    apiVersion: v1
    metadata:
      name: item-0
      namespace: kube-system
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    type: Opaque
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
