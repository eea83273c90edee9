source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object, with the gate RelaxedServiceNameValidation turned on; that it is on from 1.36 is model-derived from upstream's list of gates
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
              kinds: [Service]
        mutate:
          patchesJson6902: |
            - op: add
              path: /metadata/labels
              value: {team: a}
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: 1st, namespace: default}
    spec:
      ports:
      - {port: 80}
expect:
  outcome: mutated
  noFindings: [schema, pruned, immutable]
