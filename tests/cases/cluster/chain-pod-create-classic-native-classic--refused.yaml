source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "item-1" is forbidden: no PriorityClass with name high was found'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: cedar
      namespace: shop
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
              - Pod
              operations:
              - CREATE
              selector:
                matchLabels:
                  team: a
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}cedar.'
      - name: merge-volume-1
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
              volumes:
              - name: cedar-config
                configMap:
                  name: settings
      - name: priority-class-2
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
              priorityClassName: high
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: oak
    spec:
      reinvocationPolicy: Never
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
        objectSelector:
          matchExpressions:
          - key: tier
            operator: DoesNotExist
        namespaceSelector:
          matchExpressions:
          - key: env
            operator: Exists
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{nodeSelector: {''oak'': ''yes''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''oak'': string(object.metadata.labels.tier)}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: oak
    spec:
      policyName: oak
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: pull-if-absent-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              selector:
                matchLabels:
                  team: a
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                +(imagePullPolicy): Always
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-1
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: acme/worker:2
        args:
        - --port=80
        imagePullPolicy: Never
        resources:
          requests:
            cpu: 50m
      initContainers:
      - name: setup
        image: nginx:1.27
      tolerations:
      - key: gpu
        operator: Exists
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
  findings:
  - schema
