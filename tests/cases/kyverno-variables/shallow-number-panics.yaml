source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "panic: interface conversion: interface {} is float64, not string"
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
            metadata:
              annotations: {a: 'x {{- request.object.spec.terminationGracePeriodSeconds }}'}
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
  reason: 'Kyverno panics on `example`: the shallow variable `request.object.spec.terminationGracePeriodSeconds` is a number, and stands inside a longer string'
  findings:
  - upstream-bug
