source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: 'background: admission webhook "mutate.kyverno.svc-fail" denied the request: mutation policy classic error: failed to apply policy classic rules [edit: variable substitution failed: failed to resolve request.object.metadata.labels.tier at path /mutate/patchStrategicMerge/metadata/labels/classic: JMESPath query failed: Unknown key "tier" in path]'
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
              - CREATE
        mutate:
          targets:
          - apiVersion: v1
            kind: Namespace
            name: first
          patchStrategicMerge:
            metadata:
              labels:
                existing: seen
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
              - Namespace
              operations:
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                classic: '{{ request.object.metadata.labels.tier }}'
    ---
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
          - UPDATE
          resources:
          - namespaces
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''cel'': string(object.metadata.labels.tier)}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: native
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - namespaces
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''native.''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: native
    spec:
      policyName: native
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: a
        tier: front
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
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: second
      labels:
        team: a
      annotations:
        owner: ops
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: 'true'
    rules:
    - apiGroups:
      - ''
      resources:
      - namespaces
      verbs:
      - get
      - list
      - watch
      - update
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
expect:
  outcome: unchanged
  reason: tier
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      selector:
        app: web
      type: ClusterIP
      sessionAffinity: None
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  targets: []
