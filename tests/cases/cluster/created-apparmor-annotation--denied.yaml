source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: pods "web" is forbidden: ValidatingAdmissionPolicy ''check'' with binding ''check'' denied request: failed expression: object.spec.containers[0].?securityContext.?appArmorProfile.?localhostProfile.orValue('''') != ''web'''
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [""]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
        objectSelector:
          matchLabels:
            checked: "yes"
      validations:
      - expression: >-
          object.spec.containers[0].?securityContext.?appArmorProfile.?localhostProfile.orValue('') != 'web'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check
    spec:
      policyName: check
      validationActions: [Deny]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels:
        checked: "yes"
      annotations:
        container.apparmor.security.beta.kubernetes.io/app: localhost/web
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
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
  reason: appArmorProfile
