source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Pod/shop/item-0 was blocked due to the following policies

  check-1:
    not-best-effort: 'failed expression: object.?status.?qosClass.orValue('''') != ''BestEffort'''
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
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
        objectSelector:
          matchExpressions:
          - key: tier
            operator: DoesNotExist
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cedar.''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{hostNetwork: false, hostPID: false}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: cedar
    spec:
      policyName: cedar
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-0
    spec:
      validationActions:
      - Audit
      failurePolicy: Ignore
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
      validations:
      - expression: '!object.spec.?hostNetwork.orValue(false) && !has(object.spec.hostPID)'
      - expression: object.spec.securityContext.?runAsNonRoot.orValue(false) == true
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-1
      annotations:
        pod-policies.kyverno.io/autogen-controllers: StatefulSet,CronJob
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: mirrored-once
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        exclude:
          any:
          - resources:
              namespaces:
              - lab
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          cel:
            expressions:
            - expression: object.spec.containers.all(c, size(c.image.findAll('[.]example/')) < 2)
      - name: not-best-effort
        match:
          any:
          - resources:
              kinds:
              - Pod
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          cel:
            expressions:
            - expression: object.?status.?qosClass.orValue('') != 'BestEffort'
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: spare-check-1
      namespace: shop
    spec:
      exceptions:
      - policyName: check-1
        ruleNames:
        - mirrored-once
        - autogen-mirrored-once
      match:
        any:
        - resources:
            kinds:
            - Deployment
            - Job
            - Pod
            - StatefulSet
            namespaces:
            - shop
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
    spec:
      containers:
      - name: app
        image: acme/worker:2
        imagePullPolicy: Never
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
      tolerations:
      - key: gpu
        operator: Exists
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
        pod-security.kubernetes.io/enforce: privileged
        pod-security.kubernetes.io/enforce-version: v1.21
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
        pod-security.kubernetes.io/enforce: baseline
        pod-security.kubernetes.io/enforce-version: v1.33
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: shop
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: lab
  request:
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
  - denied
  reason: check-1
