source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object; that SELinuxMount is still off in 1.36 is model-derived from upstream's list of gates
note: 'Pod "web" is invalid: spec.securityContext.seLinuxChangePolicy: Unsupported value: "MountOption": supported values: "Recursive"'
scenario:
  setup: {kubernetes: '1.36'}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: write
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/securityContext
              value: {seLinuxChangePolicy: MountOption}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  outcome: mutated
  findings: [schema]
  noFindings: [pruned, immutable]
