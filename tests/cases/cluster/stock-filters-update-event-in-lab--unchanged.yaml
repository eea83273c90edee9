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
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Event
              - Pod
              - ClusterRole
              - Namespace
              - ReplicaSet
              operations:
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}classic.'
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
          - events
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - pods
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
          - namespaces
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
          expression: 'Object{metadata: Object.metadata{labels: {''cel'': ''seen''}}}'
  resources: |
    apiVersion: v1
    kind: Event
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
      annotations:
        owner: ops
    involvedObject:
      kind: Pod
      name: web
      namespace: lab
    reason: Started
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
  outcome: unchanged
  object:
    kind: Event
    apiVersion: v1
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
      annotations:
        owner: ops
    involvedObject:
      kind: Pod
      namespace: lab
      name: web
    reason: Started
    source: {}
    firstTimestamp: null
    lastTimestamp: null
    eventTime: null
    reportingComponent: ''
    reportingInstance: ''
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
