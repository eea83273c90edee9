source: written for this project
truth: recorded from the admission policy dispatcher of k8s.io/apiserver 0.37.4, run outside a server
note: 'policy ''example'' with binding ''example'' denied request: JSONPath valueExpression evaluated to a type that could not marshal to JSON: type conversion error from ''map(dyn, dyn)'' to ''*structpb.Value'''
scenario:
  setup: {kubernetes: '1.37', engineOnly: true}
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
      matchConditions:
      - {name: named, expression: has(object.metadata.name)}
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/metadata/annotations", value: object.metadata.labels}]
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
expect: {outcome: failed, reason: read from a built-in object}
