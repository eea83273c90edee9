source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: Pod "item-0" is invalid: spec.containers: Forbidden: pod updates may not add or remove containers'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: alder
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
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{priorityClassName: ''high''}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pine
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: merge-sidecar-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - name: pine
                image: envoy
      - name: append-toleration-1
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/tolerations/-
              value:
                key: pine
                operator: Exists
      - name: fail-variable-2
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                pine: '{{ request.object.metadata.labels.tier }}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: birch
      namespace: shop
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
          - pods
        matchPolicy: Exact
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/tolerations'', value: [{''key'': ''birch'', ''operator'': ''Exists''}]}]'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
        release: '2'
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        resources:
          requests:
            cpu: 50m
      serviceAccountName: default
      automountServiceAccountToken: false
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
  oldObject: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        resources:
          requests:
            cpu: 50m
      serviceAccountName: default
      automountServiceAccountToken: false
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - immutable
