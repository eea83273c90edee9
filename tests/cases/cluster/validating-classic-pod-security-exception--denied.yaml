source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Pod/shop/web was blocked due to the following policies

  guard:
    check: 'Validation rule ''check'' failed. It violates PodSecurity "baseline:latest": (Forbidden reason: privileged, field error list: [spec.containers[0].securityContext.privileged is forbidden, forbidden values found: true])'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: guard}
    spec:
      background: false
      rules:
      - name: check
        match:
          any:
          - resources:
              kinds: [Pod]
        validate:
          failureAction: Enforce
          podSecurity: {level: baseline, version: latest}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: spare, namespace: shop}
    spec:
      exceptions:
      - policyName: guard
        ruleNames: [check]
      match:
        any:
        - resources:
            kinds: [Pod]
            namespaces: [shop]
      podSecurity:
      - {controlName: Host Namespaces}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
        securityContext:
          privileged: true
      hostPID: true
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
  reason: ''' failed. It violates PodSecurity "baseline:latest": (Forbidden reason: privileged, field error list: [spec.containers[0].securityContext.privileged is forbidden, forbidden values found: true])'
