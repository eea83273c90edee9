source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: path: spec.rules[0].validate.preconditions.all[0].value[1]: unknown value 'PATCH' found under the 'value' field. Only the following values are allowed: [CREATE, UPDATE, DELETE, CONNECT]"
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
        preconditions:
          all:
          - key: '{{ request.operation }}'
            operator: AnyIn
            value: [CREATE, PATCH]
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
  diagnostic: {code: invalid, line: 16}
  reason: '`request.operation` is never `PATCH`'
