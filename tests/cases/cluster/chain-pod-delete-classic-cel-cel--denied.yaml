source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: shop/item-0, Kind: Pod, Errors: [Policy pine: failed to evaluate policy: error applying patch: failed to convert patch object to typed object: no corresponding type for /, Kind=]'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: alder
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
        timeoutSeconds: 25
      rules:
      - name: limits-if-absent-0
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                resources:
                  limits:
                    +(memory): 256Mi
      - name: trail-1
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - DELETE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}alder.'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: pine
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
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
          expression: 'Object{metadata: Object.metadata{labels: {''pine'': ''seen''}}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: fir
    spec:
      failurePolicy: Ignore
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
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
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''fir.''}}}'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: acme/worker:2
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: failed
  reason: pine
