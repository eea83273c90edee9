source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: pods "web" is forbidden: ValidatingAdmissionPolicy ''check'' with binding ''check'' denied request: failed expression: object.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.labelSelector.matchExpressions.map(e, e.key + e.operator + e.values[0]) != ["appInweb", "tenantNotIna"]'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check
    spec:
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
      validations:
      - expression: object.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.labelSelector.matchExpressions.map(e,
          e.key + e.operator + e.values[0]) != ["appInweb", "tenantNotIna"]
      failurePolicy: Ignore
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check
    spec:
      policyName: check
      validationActions:
      - Deny
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels:
        app: web
        tenant: a
    spec:
      containers:
      - name: app
        image: nginx:1.27
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 1
            podAffinityTerm:
              topologyKey: zone
              labelSelector: {}
              matchLabelKeys:
              - app
              - absent
              mismatchLabelKeys:
              - tenant
  setup:
    kubernetes: '1.34'
expect:
  findings:
  - denied
  reason: matchExpressions
