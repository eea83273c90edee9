source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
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
          resources: [configmaps]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/data/b", value: exceptions.allowedValues.join(",") + ";" + exceptions.allowedImages.join(",")}]
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata: {name: one, namespace: default}
    spec:
      policyRefs:
      - {name: example, kind: MutatingPolicy}
      allowedValues: [x]
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata: {name: two, namespace: default}
    spec:
      policyRefs:
      - {name: example, kind: MutatingPolicy}
      allowedValues: [z]
      images: [nginx]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    data:
      a: '1'
      b: x,z;nginx
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
