source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: path must begin with a forward slash: spec.rules[0]: spec/a"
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
          patchesJson6902: |
            - {op: add, path: spec/a, value: b}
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
  reason: the path `spec/a` must begin with `/`
