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
        resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [blobs]}]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/result", value:
              ["nginx", "ghcr.io/a/b:1", "localhost:5000/a:1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", "docker.io/a/b"].map(s, [image(s).registry(), image(s).repository(), image(s).tag(), image(s).digest(), parseImageReference(s).identifier(), string(image(s).containsDigest())])
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: failed
  reason: '`localhost:5000/a:1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef` is not a valid image reference'
