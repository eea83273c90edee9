source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
        exclude:
          any:
          - resources:
              namespaces: [shop]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {hit: 'yes'}
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: web, namespace: shop}
    spec:
      schedule: 0 * * * *
      jobTemplate:
        spec:
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
              - {name: app, image: 'web:1'}
              - {name: proxy, image: 'envoy:1'}
              restartPolicy: Never
expect:
  outcome: unchanged
  reason: '`autogen-cronjob-try` did not match: under `exclude`, `namespaces` lists `shop`, and this CronJob is in `shop`'
