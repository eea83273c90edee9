source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [CronJob]}}]}
        mutate:
          patchStrategicMerge:
            spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: b, tty: true}]}}}}}
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: example}
    spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {containers: [{name: a, image: one}, {name: b, image: two}]}}}}}
expect:
  outcome: mutated
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: example
      namespace: default
    spec:
      jobTemplate:
        spec:
          template:
            spec:
              containers:
              - image: two
                name: b
                tty: true
              - image: one
                name: a
      schedule: "@daily"
