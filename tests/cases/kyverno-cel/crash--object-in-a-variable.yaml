source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
note: 'panic: reflect.Set: value of type *structpb.Struct is not assignable to type *structpb.Value'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      variables:
      - {name: aliases, expression: '[Object.spec.hostAliases{ip: "10.0.0.1", hostnames: ["db"]}]'}
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/hostAliases", value: variables.aliases}]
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
  outcome: failed
  reason: Kyverno panics on a JSONPatch `value` that holds an `Object…{}` inside a list or map
  findings:
  - upstream-bug
