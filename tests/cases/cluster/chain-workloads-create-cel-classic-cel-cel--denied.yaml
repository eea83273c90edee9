source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "nmpol.validate.kyverno.svc-fail" denied the request: Resource: shop/item-0, Kind: Job, Errors: [Policy oak: failed to evaluate policy: type mismatch: unexpected type name "Object.metadata", expected "Object.spec.template.metadata", which matches field name path from root Object type]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: oak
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''oak'': string(object.metadata.?labels.?team.orValue(''none''))}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: alder
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
        timeoutSeconds: 25
      rules:
      - name: priority-class-0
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
              priorityClassName: high
      - name: label-1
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
                alder: seen
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
    spec:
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
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{priorityClassName: ''high''}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''elm'': string(object.spec.containers[0].?resources.?limits.?cpu.orValue(''none''))}}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: cedar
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
        objectSelector:
          matchLabels:
            team: a
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''cedar'': string(size(object.spec.containers.filter(c, has(c.imagePullPolicy))))}}}'
      webhookConfiguration:
        timeoutSeconds: 25
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-0
      namespace: shop
    spec:
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: acme/worker:2
          initContainers:
          - name: setup
            image: acme/worker:2
          restartPolicy: Never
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
  outcome: failed
  reason: Object.spec.template.metadata
