source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Pod "sample" is invalid: spec.containers[0].securityContext.appArmorProfile.type: Forbidden: apparmor type in annotation and field must match'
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
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/metadata/annotations", value: {"container.apparmor.security.beta.kubernetes.io/app": "runtime/default"}},
             JSONPatch{op: "add", path: "/spec/containers/0/securityContext", value: {"appArmorProfile": {"type": "Unconfined"}}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1'}
  request:
    defaults: true
expect:
  findings:
  - schema
