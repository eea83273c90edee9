source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: policy ''alder'' with binding ''alder'' denied request: error applying patch: invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: .spec.nodeSelector'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: alder
    spec:
      reinvocationPolicy: Never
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
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{nodeSelector: {''alder'': ''yes''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: ''alder'', image: ''envoy''}]}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: alder
    spec:
      policyName: alder
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: replace-tolerations-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            spec:
              tolerations:
              - key: fir
                operator: Exists
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: birch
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
          resources:
          - pods
        namespaceSelector:
          matchLabels:
            env: prod
        matchPolicy: Exact
      matchConditions:
      - name: only
        expression: object.metadata.labels.team == 'a'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''birch.''}}}'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: nginx:1.27
        env:
        - name: MODE
          value: live
        imagePullPolicy: Never
        resources:
          requests:
            cpu: 50m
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
  reason: spec.nodeSelector
