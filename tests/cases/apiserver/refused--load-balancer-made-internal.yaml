source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Service "sample" is invalid: [spec.allocateLoadBalancerNodePorts: Forbidden: may only be used when `type` is ''LoadBalancer'', spec.externalTrafficPolicy: Invalid value: "Cluster": may only be set for externally-accessible services]'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [CREATE], resources: [services]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/type", value: "ClusterIP"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: sample}
    spec:
      selector: {app: web}
      ports:
      - {port: 80}
      type: LoadBalancer
  request:
    defaults: true
expect:
  findings:
  - schema
