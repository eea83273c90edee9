source: written for this project
truth: recorded from Kyverno 1.19's CLI, with `kyverno apply` run directly
note: variable settings.mode must match regex …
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
        - name: settings
          configMap: {name: a, namespace: b}
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {a: '{{ settings.mode }}'}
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
  diagnostic: {code: invalid, line: 18}
  reason: 'Kyverno does not allow the variable `settings.mode`: a ConfigMap is read as `settings.data.…` or `settings.metadata.…`'
