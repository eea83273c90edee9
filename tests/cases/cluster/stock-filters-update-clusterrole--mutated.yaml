source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: classic
    spec:
      background: false
      webhookConfiguration:
        matchConditions:
        - name: only
          expression: request.operation != 'CONNECT'
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Namespace
              - Event
              - ClusterRole
              - Pod
              - ReplicaSet
              operations:
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                classic: seen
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
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - events
        - apiGroups:
          - rbac.authorization.k8s.io
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - clusterroles
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - pods
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - replicasets
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cel.''}}}'
  resources: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:other
      labels:
        team: a
    rules:
    - apiGroups:
      - ''
      resources:
      - pods
      verbs:
      - get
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
  outcome: mutated
  object:
    kind: ClusterRole
    apiVersion: rbac.authorization.k8s.io/v1
    metadata:
      name: kyverno:other
      labels:
        classic: seen
        team: a
      annotations:
        trail: cel.
    rules:
    - verbs:
      - get
      apiGroups:
      - ''
      resources:
      - pods
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
