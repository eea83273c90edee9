source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object; that RelaxedServiceNameValidation is still off in 1.35 is model-derived from upstream's list of gates
note: 'Ingress.networking.k8s.io "web" is invalid: spec.defaultBackend.service.name: Invalid value: "1st": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic
  character, and end with an alphanumeric character (e.g. ''my-name'',  or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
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
  findings: [schema]
  noFindings: [pruned, immutable]
