source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: oak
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
          - UPDATE
          resources:
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''oak.''}}}'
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
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: fail-variable-0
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
                fir: '{{ request.object.metadata.labels.tier }}'
      - name: reads-pull-policy-1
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
              annotations:
                fir: '{{ request.object.spec.containers[-1].imagePullPolicy || ''none'' }}'
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-3
      namespace: shop
      annotations:
        owner: ops
    spec:
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
          tolerations:
          - key: gpu
            operator: Exists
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
  outcome: unchanged
  object:
    kind: Job
    apiVersion: batch/v1
    metadata:
      name: item-3
      namespace: shop
      labels:
        app: web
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
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
          tolerations:
          - key: gpu
            operator: Exists
      completionMode: NonIndexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
