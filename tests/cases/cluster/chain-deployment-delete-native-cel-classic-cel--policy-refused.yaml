source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: MutatingAdmissionPolicy.admissionregistration.k8s.io "birch" is invalid: spec.matchConstraints.resourceRules.operations: Unsupported value: "DELETE": supported values: "*", "CONNECT", "CREATE", "UPDATE"'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: birch
    spec:
      reinvocationPolicy: IfNeeded
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          - UPDATE
          resources:
          - deployments
        objectSelector:
          matchLabels:
            team: a
      matchConditions:
      - name: only
        expression: request.operation != 'CONNECT'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''team'': ''a''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''birch'': string(object.metadata.labels.tier)}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: birch
    spec:
      policyName: birch
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: alder
      namespace: shop
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          - UPDATE
          resources:
          - deployments
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''alder'': ''seen''}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: elm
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
              - Deployment
        mutate:
          patchStrategicMerge:
            spec:
              template:
                spec:
                  containers:
                  - name: elm
                    image: envoy
      - name: one-more-replica-1
        match:
          any:
          - resources:
              kinds:
              - Deployment
        mutate:
          patchStrategicMerge:
            spec:
              replicas: '{{ add(request.object.spec.replicas, `1`) }}'
      - name: team-if-absent-2
        match:
          any:
          - resources:
              kinds:
              - Deployment
              operations:
              - CREATE
              - DELETE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): b
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: pine
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          - UPDATE
          resources:
          - deployments
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''pine.''}}}'
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
      annotations:
        owner: ops
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: b
        spec:
          containers:
          - name: app
            image: acme/worker:2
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
  invalid: true
  diagnostic: {code: invalid}
  reason: DELETE
