source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: shop/item-1, Kind: Deployment, Errors: [Policy cel: failed to evaluate policy: no such key: metadata]'
scenario:
  policies: |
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
              - Deployment
              operations:
              - CREATE
              - DELETE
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
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          resources:
          - secrets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          resources:
          - deployments
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''cel'': string(object.metadata.labels.tier)}}}'
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-1
      namespace: shop
      labels:
        team: a
        tier: front
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: acme/worker:2
            env:
            - name: MODE
              value: live
          initContainers:
          - name: setup
            image: nginx:1.27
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
  outcome: failed
  reason: cel
