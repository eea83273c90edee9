source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object, with the gate StrictIPCIDRValidation turned on; that it is on from 1.36 is model-derived from upstream's list of gates
note: 'Pod "web" is invalid: spec.hostAliases[0].ip: Invalid value: "10.0.0.01": must not have leading 0s'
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
              path: /spec/hostAliases
              value:
              - ip: 10.0.0.01
                hostnames: [db]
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
