source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: reader
    spec:
      background: false
      failurePolicy: Ignore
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
              annotations:
                found: '{{ found.data.mode }}'
        context:
        - name: found
          configMap:
            name: '{{ request.object.data.source }}'
            namespace: '{{ request.namespace }}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-absent
      namespace: shop
    data:
      source: absent
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    data:
      mode: test
      level: '1'
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second
      namespace: shop
      labels:
        tier: front
    data:
      mode: test
      level: '1'
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
    data:
      mode: live
      level: '1'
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
  outcome: unchanged
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: reads-absent
      namespace: shop
    data:
      source: absent
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
