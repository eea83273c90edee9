source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve request.object.gone at path /context/0/variable/value: JMESPath query failed: Unknown key \"gone\" in path"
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
        - name: one
          variable: {value: '{{ request.object.gone }}'}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {a: b}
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
  outcome: failed
  reason: 'Kyverno substitutes the whole rule before it patches: `request.object.gone` reads the key `gone`'
