source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: sample}
    spec:
      egress:
      - ports:
        - {port: 53}
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: NetworkPolicy
    apiVersion: networking.k8s.io/v1
    metadata:
      name: sample
      namespace: default
    spec:
      podSelector: {}
      egress:
      - ports:
        - protocol: TCP
          port: 53
      policyTypes:
      - Ingress
      - Egress
  noFindings:
  - schema
