source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: |-
  422: PersistentVolumeClaim "sample" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims
  @@ -6,7 +6,7 @@
    "Resources": {
     "Limits": null,
     "Requests": {
  -   "storage": "1Gi"
  +   "storage": "2Gi"
     }
    },
    "VolumeName": "",
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [UPDATE], resources: [persistentvolumeclaims]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/resources/requests/storage", value: "2Gi"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: sample}
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 1Gi}
  request:
    operation: UPDATE
    defaults: true
expect:
  findings:
  - immutable
