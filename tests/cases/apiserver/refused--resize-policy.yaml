source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Pod "sample" is invalid: spec.containers[0].resizePolicy: Invalid value: "RestartContainer": must be ''NotRequired'' when `restartPolicy` is ''Never'''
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
            [JSONPatch{op: "add", path: "/spec/restartPolicy", value: "Never"},
             JSONPatch{op: "add", path: "/spec/containers/0/resizePolicy", value: [{"resourceName": "cpu", "restartPolicy": "RestartContainer"}]}]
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
