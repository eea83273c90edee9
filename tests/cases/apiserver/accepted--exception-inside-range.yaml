source: written for this project
truth: recorded from kube-apiserver v1.34.3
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
            [JSONPatch{op: "add", path: "/spec/egress", value: [{"to": [{"ipBlock": {"cidr": dyn("0.0.0.0/0"), "except": dyn(["169.254.0.0/16"])}}]}]}]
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
  outcome: mutated
  object:
    kind: NetworkPolicy
    apiVersion: networking.k8s.io/v1
    metadata:
      name: sample
      namespace: default
    spec:
      podSelector: {}
      egress:
      - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except:
            - 169.254.0.0/16
      policyTypes:
      - Ingress
  noFindings:
  - schema
  - immutable
