source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve one || 'x' at path /mutate/patchStrategicMerge/metadata/annotations/a: failed to add context entry for variable one since it evaluated to nil"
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
          variable:
            value: {a: null}
            jmesPath: a
            default: d
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {a: '{{ one || ''x'' }}'}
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
  reason: 'the context entry `one` cannot be loaded: it is null, which a variable may not be'
