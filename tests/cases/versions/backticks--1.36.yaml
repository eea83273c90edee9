source: written for this project
truth: recorded from the admission policy dispatcher of k8s.io/apiserver 0.36.8, run outside a server
note: |-
  compilation failed: ERROR: <input>:1:77: unsupported syntax: '`'
   | [JSONPatch{op: "add", path: "/spec/hostname", value: object.metadata.labels.`app`}]
   | ............................................................................^
scenario:
  setup: {kubernetes: '1.36', engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      failurePolicy: Fail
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
            [JSONPatch{op: "add", path: "/spec/hostname", value: object.metadata.labels.`app`}]
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 17}
  reason: backticks
