source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Ingress.networking.k8s.io "sample" is invalid: annotations.kubernetes.io/ingress.class: Invalid value: "b": must match `ingressClassName` when both are specified'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups: [networking.k8s.io]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [ingresses]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/ingressClassName", value: "a"},
             JSONPatch{op: "add", path: "/metadata/annotations", value: {"kubernetes.io/ingress.class": "b"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: sample, namespace: default}
    spec:
      rules:
      - host: a.example.com
        http:
          paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: a
                port: {number: 80}
  request:
    defaults: true
expect:
  findings:
  - schema
