source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object, with the gate StrictIPCIDRValidation turned on; that it is on from 1.36 is model-derived from upstream's list of gates
note: 'NetworkPolicy.networking.k8s.io "web" is invalid: spec.ingress[0].from[0].ipBlock.cidr: Invalid value: "10.0.0.1/8": must not have bits set beyond the prefix length'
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
  findings: [schema]
  noFindings: [pruned, immutable]
