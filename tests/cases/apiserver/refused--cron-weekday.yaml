source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: CronJob.batch "sample" is invalid: spec.schedule: Invalid value: "0 0 * * 7": end of range (7) above maximum (6): 7'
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
          resources: [cronjobs]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/schedule", value: "0 0 * * 7"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: sample, namespace: default}
    spec:
      schedule: '* * * * *'
      jobTemplate:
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
