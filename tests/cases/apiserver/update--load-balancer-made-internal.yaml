source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [UPDATE], resources: [services]}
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
    operation: UPDATE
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
        app: web
      type: ClusterIP
      sessionAffinity: None
      internalTrafficPolicy: Cluster
  noFindings:
  - schema
  - immutable
