source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Service "sample" is invalid: metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges]: Forbidden: may only be used when `type` is ''LoadBalancer'''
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
            [JSONPatch{op: "add", path: "/metadata/annotations", value: {"service.beta.kubernetes.io/load-balancer-source-ranges": "10.0.0.0/8"}}]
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
  findings:
  - schema
