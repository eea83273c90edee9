source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: policy ''elm'' with binding ''elm'' denied request: error applying patch: invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: .spec.nodeSelector'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cedar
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
          - UPDATE
          resources:
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''team'': ''a''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: elm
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
          - UPDATE
          resources:
          - pods
        objectSelector:
          matchLabels:
            team: a
        namespaceSelector:
          matchLabels:
            env: prod
      matchConditions:
      - name: only
        expression: object.metadata.labels.team == 'a'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''elm.''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{nodeSelector: {''elm'': ''yes''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: elm
    spec:
      policyName: elm
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: oak
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - pods
      matchConditions:
      - name: only
        expression: '!has(object.metadata.annotations) || !(''trail'' in object.metadata.annotations)'
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/oak'', value: ''added''}]'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
        tier: front
        release: '2'
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        env:
        - name: MODE
          value: live
      - name: proxy
        image: ghcr.io/acme/api:latest
      tolerations:
      - key: gpu
        operator: Exists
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
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        env:
        - name: MODE
          value: live
      - name: proxy
        image: ghcr.io/acme/api:latest
      tolerations:
      - key: gpu
        operator: Exists
      serviceAccountName: default
      automountServiceAccountToken: false
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: failed
  reason: spec.nodeSelector
