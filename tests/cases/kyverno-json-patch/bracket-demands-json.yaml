source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to patch resource: failed to decode patches: invalid state detected"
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
            [{op: add, path: /spec/hostname, value: h}]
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
  reason: 'the patch cannot be read: a patch that begins with `[` must be JSON: key must be a string at line 1 column 3'
