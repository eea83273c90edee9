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
          resources: [pods]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/hostAliases", value: [dyn({"ip": dyn("10.0.0.1"), "hostnames": dyn(["db"])}), dyn({"ip": dyn("10.0.0.2"), ?"hostnames": (object.spec.?absent).optMap(v, dyn(v))})]}]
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
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        app: web
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
      hostAliases:
      - hostnames:
        - db
        ip: 10.0.0.1
      - ip: 10.0.0.2
