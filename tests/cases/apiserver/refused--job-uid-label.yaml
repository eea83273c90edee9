source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Job.batch "sample" is invalid: spec.template.metadata.labels[controller-uid]: Invalid value: {"batch.kubernetes.io/controller-uid":"8989fa56-1377-4de2-a7da-c3d4aea73405","batch.kubernetes.io/job-name":"sample","controller-uid":"a","job-name":"sample"}: must be ''8989fa56-1377-4de2-a7da-c3d4aea73405'''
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
        - apiGroups: [batch]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [jobs]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/template/metadata/labels", value: {"controller-uid": "a"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sample, namespace: default}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: app, image: 'nginx:1'}
  request:
    defaults: true
expect:
  findings:
  - schema
