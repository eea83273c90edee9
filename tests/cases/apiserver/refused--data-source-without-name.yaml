source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: PersistentVolumeClaim "sample" is invalid: [spec.dataSource.name: Required value, spec.dataSourceRef.name: Required value]'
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
          resources: [persistentvolumeclaims]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/dataSource", value: {"kind": "PersistentVolumeClaim"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: sample, namespace: default}
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 1Gi}
  request:
    defaults: true
expect:
  findings:
  - schema
