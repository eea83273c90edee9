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
        - apiGroups: [batch]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [cronjobs]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/schedule", value: "@every 1h"}]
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
  outcome: mutated
  object:
    kind: CronJob
    apiVersion: batch/v1
    metadata:
      name: sample
      namespace: default
    spec:
      schedule: '@every 1h'
      concurrencyPolicy: Allow
      suspend: false
      jobTemplate:
        metadata: {}
        spec:
          template:
            metadata: {}
            spec:
              containers:
              - name: app
                image: nginx:1
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: IfNotPresent
              restartPolicy: Never
              terminationGracePeriodSeconds: 30
              dnsPolicy: ClusterFirst
              securityContext: {}
              schedulerName: default-scheduler
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
  noFindings:
  - schema
  - immutable
