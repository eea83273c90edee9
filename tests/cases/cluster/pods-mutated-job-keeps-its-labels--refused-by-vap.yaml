source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: jobs.batch "item-1" is forbidden: ValidatingAdmissionPolicy ''check'' with binding ''check'' denied request: failed expression: ''job-name'' in object.metadata.labels'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: edit
    spec:
      matchConditions:
      - name: only
        expression: has(object.metadata.annotations)
      matchConstraints:
        resourceRules:
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - jobs
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{backoffLimit: 2}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - jobs
      validations:
      - expression: '''job-name'' in object.metadata.labels'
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
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-1
      namespace: shop
      annotations:
        edit: 'yes'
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
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
          restartPolicy: Never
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
  reason: check
