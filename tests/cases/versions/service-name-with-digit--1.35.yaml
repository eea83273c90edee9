source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object; that RelaxedServiceNameValidation is still off in 1.35 is model-derived from upstream's list of gates
note: 'Service "1st" is invalid: metadata.name: Invalid value: "1st": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric
  character (e.g. ''my-name'',  or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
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
  findings: [schema]
  noFindings: [pruned, immutable]
