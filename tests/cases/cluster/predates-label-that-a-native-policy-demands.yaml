source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: pods "web" is forbidden: ValidatingAdmissionPolicy ''demand'' with binding ''demand'' denied request: failed expression: has(object.metadata.labels) && ''team'' in object.metadata.labels'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: change
    spec:
      background: false
      rules:
      - name: r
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
                team: a
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: demand
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          resources:
          - pods
          operations:
          - CREATE
          - UPDATE
      validations:
      - expression: has(object.metadata.labels) && 'team' in object.metadata.labels
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: demand
    spec:
      policyName: demand
      validationActions:
      - Deny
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
      serviceAccountName: default
      serviceAccount: default
      priority: 0
      preemptionPolicy: PreemptLowerPriority
      tolerations:
      - key: node.kubernetes.io/not-ready
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
  request:
    operation: UPDATE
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
  reason: demand
  findings:
  - denied
