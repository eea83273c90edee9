source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: NetworkPolicy.networking.k8s.io "sample" is invalid: spec.egress[0].to[0].ipBlock.except[0]: Invalid value: "11.0.0.0/16": must be a strict subset of `cidr`'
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
          resources: [networkpolicies]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/egress", value: [{"to": [{"ipBlock": {"cidr": dyn("10.0.0.0/8"), "except": dyn(["11.0.0.0/16"])}}]}]}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: sample, namespace: default}
    spec:
      podSelector: {}
  request:
    defaults: true
expect:
  findings:
  - schema
