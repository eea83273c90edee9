source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to unmarshal patched resource: Object 'Kind' is missing in '{\"metadata\":{\"labels\":{\"hit\":\"yes\"}}}'"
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
              operations: [DELETE]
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
  request:
    operation: DELETE
expect:
  outcome: failed
  reason: a `DELETE` has no object to patch
