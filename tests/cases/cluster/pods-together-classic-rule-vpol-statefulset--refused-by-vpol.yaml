source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy check-1 failed: CEL expression validation failed at index 0'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
      annotations:
        pod-policies.kyverno.io/autogen-controllers: StatefulSet,DaemonSet
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: team-if-absent
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): b
      - name: trail
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}fir.'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      validationFailureAction: Enforce
      rules:
      - name: each-variable
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        validate:
          foreach:
          - list: request.object.spec.containers
            foreach:
            - list: element.env || `[]`
              deny:
                conditions:
                  any:
                  - key: '{{ element.name }}'
                    operator: AnyIn
                    value:
                    - MODE
                    - JOB_*
      - name: some-own-image
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        validate:
          pattern:
            spec:
              ^(containers):
              - image: ghcr.io/* | acme/*
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: spare-check-0
      namespace: shop
    spec:
      exceptions:
      - policyName: check-0
        ruleNames:
        - '*'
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
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-1
    spec:
      validationActions:
      - Deny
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
      validations:
      - expression: has(object.metadata.uid) && has(object.metadata.creationTimestamp)
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata:
      name: spare-check-1
      namespace: shop
    spec:
      policyRefs:
      - name: check-1
        kind: ValidatingPolicy
      matchConditions:
      - name: only
        expression: object.metadata.name.matches('^item-[0-3]')
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-6
      namespace: lab
      labels:
        tier: front
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            tier: front
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
          volumes:
          - name: cache
            emptyDir: {}
      serviceName: web
      volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
          storageClassName: fast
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
