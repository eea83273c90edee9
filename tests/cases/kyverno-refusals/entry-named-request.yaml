source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: path: spec.rules[0]: entry name request is invalid as it conflicts with a pre-defined variable request"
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
        context:
        - name: request
          variable: {value: a}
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
  diagnostic: {code: invalid, line: 13}
  reason: '`request` cannot name an entry: it must not be empty, nor a built-in variable'
