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
              kinds: [Ingress]
        mutate:
          patchesJson6902: |
            - {op: add, path: /spec/defaultBackend/service/name, value: 1st}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: default}
    spec:
      defaultBackend:
        service:
          name: web
          port: {number: 80}
expect:
  outcome: mutated
  noFindings: [schema, pruned, immutable]
