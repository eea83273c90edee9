source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
    spec:
      reinvocationPolicy: IfNeeded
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
          expression: 'Object{metadata: Object.metadata{annotations: {''cedar'': has(object.spec.tolerations) ? string(size(object.spec.tolerations)) : ''none''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cedar.''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: cedar
    spec:
      policyName: cedar
    ---
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: fir
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: '!has(object.metadata.annotations) || !(''trail'' in object.metadata.annotations)'
      rules:
      - name: merge-sidecar-0
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - name: fir
                image: envoy
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: elm
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: label-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                elm: seen
      - name: trail-1
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}elm.'
      - name: merge-init-2
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              namespaceSelector:
                matchLabels:
                  env: prod
        mutate:
          patchStrategicMerge:
            spec:
              initContainers:
              - name: elm-init
                image: busybox:1
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-1
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: nginx:1.27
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
  outcome: mutated
  object:
    kind: Job
    apiVersion: batch/v1
    metadata:
      name: item-1
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      parallelism: 1
      completions: 1
      backoffLimit: 6
      manualSelector: false
      template:
        metadata:
          labels:
            app: web
            elm: seen
            team: a
            tier: front
          annotations:
            trail: elm.
        spec:
          initContainers:
          - name: elm-init
            image: busybox:1
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          containers:
          - name: fir
            image: envoy
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          - name: app
            image: nginx:1.27
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      completionMode: NonIndexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
