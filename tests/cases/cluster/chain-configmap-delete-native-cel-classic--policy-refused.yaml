source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: MutatingAdmissionPolicy.admissionregistration.k8s.io "fir" is invalid: spec.matchConstraints.resourceRules.operations: Unsupported value: "DELETE": supported values: "*", "CONNECT", "CREATE", "UPDATE"'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: fir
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
          - DELETE
          resources:
          - configmaps
        namespaceSelector:
          matchLabels:
            env: prod
        matchPolicy: Exact
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''fir'': string(object.metadata.labels.tier)}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''fir'': string(object.metadata.?labels.?team.orValue(''none''))}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: fir
    spec:
      policyName: fir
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
          - DELETE
          resources:
          - configmaps
        matchPolicy: Exact
      matchConditions:
      - name: only
        expression: has(object.metadata.annotations) && 'trail' in object.metadata.annotations
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''team'': ''a''}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
        timeoutSeconds: 25
      rules:
      - name: grow-0
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - DELETE
              namespaceSelector:
                matchLabels:
                  env: prod
        mutate:
          patchStrategicMerge:
            data:
              mode: '{{ request.object.data.mode }}-oak'
      - name: team-1
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - DELETE
              selector:
                matchLabels:
                  team: a
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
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
              - ConfigMap
              operations:
              - DELETE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                oak: '{{ request.object.metadata.labels.team || ''none'' }}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
        tier: front
    data:
      mode: test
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
