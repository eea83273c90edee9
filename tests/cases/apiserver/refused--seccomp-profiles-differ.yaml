source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Deployment.apps "sample" is invalid: spec.template.spec.securityContext.seccompProfile.type: Forbidden: seccomp type in annotation and field must match'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups: [apps]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [deployments]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/template/metadata/annotations", value: {"seccomp.security.alpha.kubernetes.io/pod": "unconfined"}},
             JSONPatch{op: "add", path: "/spec/template/spec/securityContext", value: {"seccompProfile": {"type": "RuntimeDefault"}}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: sample, namespace: default}
    spec:
      selector:
        matchLabels: {a: b}
      template:
        metadata:
          labels: {a: b}
        spec:
          containers:
          - {name: app, image: 'nginx:1'}
  request:
    defaults: true
expect:
  findings:
  - schema
