source: written for this project
truth: model-derived from the pull request that Kyverno 1.19.1 has (17455), and its tests; no such Kyverno was run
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
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/hostname", value: "web-" + string(size(globalContext.Get("maps", "")))}]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
  cluster: |
    apiVersion: kyverno.io/v2
    kind: GlobalContextEntry
    metadata: {name: maps}
    spec:
      kubernetesResource: {version: v1, resource: configmaps}
expect:
  outcome: mutated
  compare: subset
  object:
    spec: {hostname: web-0}
