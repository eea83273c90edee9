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
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [services]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/type", value: "ExternalName"},
             JSONPatch{op: "add", path: "/spec/externalName", value: "a.example.com"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: sample, namespace: default}
    spec:
      selector: {a: b}
      ports:
      - {port: 80}
  request:
    defaults: true
expect:
  outcome: mutated
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: sample
      namespace: default
    spec:
      ports:
      - protocol: TCP
        port: 80
        targetPort: 80
      selector:
        a: b
      type: ExternalName
      sessionAffinity: None
      externalName: a.example.com
  noFindings:
  - schema
  - immutable
