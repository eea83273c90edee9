source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: spec.webhookTimeoutSeconds: Invalid value: 31: the timeout value must be between 1 and 30 seconds"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      webhookTimeoutSeconds: 31
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {hit: 'yes'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
      labels: {app: web, tier: front}
    spec:
      terminationGracePeriodSeconds: 45
      containers:
      - name: app
        image: web:latest
        ports:
        - {containerPort: 8080}
        resources:
          limits: {memory: 512Mi}
      - {name: proxy, image: 'envoy:1.30', imagePullPolicy: Never}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 6}
  reason: the timeout must be from 1 to 30 seconds
