source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "nmpol.validate.kyverno.svc-fail" denied the request: Resource: shop/item-3, Kind: Widget, Errors: [Policy pine: failed to evaluate policy: no such key: labels]'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: alder
    spec:
      reinvocationPolicy: IfNeeded
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - widgets
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''alder.''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: alder
    spec:
      policyName: alder
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: pine
      namespace: shop
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - widgets
        objectSelector:
          matchExpressions:
          - key: tier
            operator: DoesNotExist
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''pine'': string(object.metadata.labels.tier)}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: cedar
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: has(object.metadata.labels) && 'team' in object.metadata.labels
      rules:
      - name: size-if-absent-0
        match:
          any:
          - resources:
              kinds:
              - Widget
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            spec:
              +(size): 5
      - name: trail-1
        match:
          any:
          - resources:
              kinds:
              - Widget
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}cedar.'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: fir
      namespace: shop
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - widgets
        namespaceSelector:
          matchExpressions:
          - key: env
            operator: Exists
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{color: ''fir''}}'
      webhookConfiguration:
        timeoutSeconds: 25
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: elm
      namespace: shop
    spec:
      failurePolicy: Ignore
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - widgets
      matchConditions:
      - name: only
        expression: has(object.metadata.annotations) && 'trail' in object.metadata.annotations
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''elm.''}}}'
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: item-3
      namespace: shop
    spec:
      tags:
      - a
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
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size:
                    type: integer
                    default: 1
                  color:
                    type: string
                  tags:
                    type: array
                    items:
                      type: string
                  engine:
                    type: object
                    properties:
                      mode:
                        type: string
                        default: auto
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
  reason: 'no such key: labels'
