source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "panic: runtime error: slice bounds out of range [2:1]"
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
          patchStrategicMerge:
            spec:
              containers:
              - {(name): redis, tty: true}
              - {(name): mysql, stdin: true}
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
  reason: 'Kyverno panics on `example`: a list of the patch has several items with anchors, and Kyverno removes them by indices that have shifted'
  findings:
  - upstream-bug
