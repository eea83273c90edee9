source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "mutate.kyverno.svc-fail" denied the request: mutation policy yew error: failed to apply policy yew rules [fail-variable-1: variable substitution failed: failed to resolve request.object.metadata.labels.tier at path /mutate/patchStrategicMerge/metadata/labels/yew: JMESPath query failed: Unknown key "tier" in path]'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: yew
      namespace: shop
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
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            spec:
              template:
                spec:
                  containers:
                  - name: yew
                    image: envoy
      - name: fail-variable-1
        match:
          any:
          - resources:
              kinds:
              - Deployment
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                yew: '{{ request.object.metadata.labels.tier }}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: trail-0
        match:
          any:
          - resources:
              kinds:
              - Deployment
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}fir.'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - deployments
      matchConditions:
      - name: only
        expression: '!has(object.metadata.annotations) || !(''trail'' in object.metadata.annotations)'
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/spec/strategy'', value: {''type'': ''Recreate''}}]'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''elm'': ''seen''}}}'
      webhookConfiguration:
        timeoutSeconds: 25
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
    spec:
      reinvocationPolicy: Never
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - deployments
      matchConditions:
      - name: only
        expression: has(object.metadata.labels) && 'team' in object.metadata.labels
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''remove'', path: ''/metadata/labels/tier''}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: cedar
    spec:
      policyName: cedar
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
            image: nginx:1.27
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
  reason: tier
