source: written for this project
truth: recorded from kube-apiserver v1.34.3, with its default admission plugins; the random suffix of the token volume is written as xxxxx
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: sample}
    spec:
      rules:
      - host: example.com
        http:
          paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port: {number: 80}
  cluster: |
    apiVersion: networking.k8s.io/v1
    kind: IngressClass
    metadata:
      name: edge
      annotations: {ingressclass.kubernetes.io/is-default-class: 'true'}
    spec: {controller: example.com/edge}
  request:
    defaults: true
    plugins: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: Ingress
    apiVersion: networking.k8s.io/v1
    metadata:
      name: sample
      namespace: default
    spec:
      ingressClassName: edge
      rules:
      - host: example.com
        http:
          paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  number: 80
  noFindings:
  - schema
