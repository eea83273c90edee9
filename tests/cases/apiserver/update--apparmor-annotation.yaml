source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Pod "sample" is invalid: metadata.annotations[container.apparmor.security.beta.kubernetes.io/app]: Forbidden: may not add AppArmor annotations'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [UPDATE], resources: [pods]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/metadata/annotations", value: {"container.apparmor.security.beta.kubernetes.io/app": "runtime/default"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
  request:
    operation: UPDATE
    defaults: true
expect:
  findings:
  - immutable
