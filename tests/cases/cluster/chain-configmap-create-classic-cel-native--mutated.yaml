source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pine
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: fail-move-0
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
              - UPDATE
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        mutate:
          patchesJson6902: |
            - op: move
              from: /data/level
              path: /data/pine
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cedar
    spec:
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
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/data/mode'', value: object.data.mode + ''-cedar''}]'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''cedar'': string(object.metadata.?labels.?team.orValue(''none''))}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: fir
    spec:
      reinvocationPolicy: Never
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
        objectSelector:
          matchLabels:
            team: a
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''fir'': string(object.metadata.labels.tier)}}}'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''remove'', path: ''/metadata/labels/tier''}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: fir
    spec:
      policyName: fir
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-0
      namespace: lab
    data:
      mode: live
      level: '1'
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
    operation: CREATE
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
  outcome: mutated
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: item-0
      namespace: lab
      annotations:
        cedar: none
    data:
      mode: live-cedar
      pine: '1'
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
