source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: birch
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: object.metadata.labels.team == 'a'
        timeoutSeconds: 25
      rules:
      - name: append-port-0
        match:
          any:
          - resources:
              kinds:
              - Service
              operations:
              - CREATE
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/ports/-
              value:
                name: birch
                port: 9090
      - name: team-1
        match:
          any:
          - resources:
              kinds:
              - Service
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                team: a
      - name: reads-team-2
        match:
          any:
          - resources:
              kinds:
              - Service
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                birch: '{{ request.object.metadata.labels.team || ''none'' }}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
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
          resources:
          - services
      matchConditions:
      - name: only
        expression: request.operation != 'CONNECT'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''elm'': ''seen''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''team'': ''a''}}}'
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
      type: NodePort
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
    kind: Service
    apiVersion: v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        elm: seen
        team: a
        tier: front
      annotations:
        birch: a
        owner: ops
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      - name: birch
        protocol: TCP
        port: 9090
        targetPort: 9090
      type: NodePort
      sessionAffinity: None
      externalTrafficPolicy: Cluster
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
