source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to patch resource: invalid state detected"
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
            - {op: add, path: /metadata/name/a, value: b}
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
  reason: '`add /metadata/name/a`: `/metadata/name` is a string, so nothing is below it'
