source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve request.namespace || 'one' at path /mutate/patchStrategicMerge/metadata/annotations/a: failed to apply jmespath request.object.gone to variable <nil>: JMESPath query failed: Unknown key \"gone\" in path"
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
          variable: {jmesPath: request.object.gone}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {a: '{{ request.namespace || ''one'' }}'}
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
  reason: 'the context entry `one` cannot be loaded: `request.object.gone` reads the key `gone`, which is missing'
