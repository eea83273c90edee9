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
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - {(name): proxy, image: 'mirror/{{request.object.spec.containers[1].image}}'}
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
  outcome: mutated
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: web
      namespace: shop
    spec:
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
              - image: mirror/envoy:1
                name: proxy
              - image: web:1
                name: app
              restartPolicy: Never
      schedule: 0 * * * *
