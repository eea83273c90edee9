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
          resources: [resourcequotas]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/hard", value: {"count/jobs.batch": "1", "requests.nvidia.com/gpu": "1", "limits.cpu": "500m", "hugepages-2Mi": "2Mi", "requests.storage": "1Gi", "services.nodeports": "0"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: sample, namespace: default}
    spec:
      hard: {pods: '1'}
  request:
    defaults: true
expect:
  outcome: mutated
  object:
    kind: ResourceQuota
    apiVersion: v1
    metadata:
      name: sample
      namespace: default
    spec:
      hard:
        count/jobs.batch: '1'
        hugepages-2Mi: 2Mi
        limits.cpu: 500m
        requests.nvidia.com/gpu: '1'
        requests.storage: 1Gi
        services.nodeports: '0'
  noFindings:
  - schema
  - immutable
