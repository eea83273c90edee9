source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object; that StrictIPCIDRValidation is still off in 1.35 is model-derived from upstream's list of gates
scenario:
  setup: {kubernetes: '1.35'}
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
              kinds: [NetworkPolicy]
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/ingress
              value:
              - from:
                - ipBlock: {cidr: 10.0.0.1/8}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: web, namespace: default}
    spec:
      podSelector: {}
expect:
  outcome: mutated
  noFindings: [schema, pruned, immutable]
