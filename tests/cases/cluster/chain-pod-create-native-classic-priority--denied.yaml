source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: policy ''birch'' with binding ''birch'' denied request: JSON Patch: add operation does not apply: doc is missing path: "/metadata/annotations/birch": missing value'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: birch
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
          - UPDATE
          resources:
          - pods
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/birch'', value: ''added''}]'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/containers/-'', value: {''name'': ''birch'', ''image'': ''envoy:1''}}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: birch
    spec:
      policyName: birch
    ---
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: cedar
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: has(object.metadata.labels) && 'team' in object.metadata.labels
      rules:
      - name: append-arg-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/containers/0/args/-
              value: --cedar
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-1
      namespace: shop
      labels:
        team: a
        tier: front
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources:
          requests:
            cpu: 50m
      - name: proxy
        image: nginx
        env:
        - name: MODE
          value: live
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
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: high
    value: 1000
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
  reason: /metadata/annotations/birch
