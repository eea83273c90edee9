source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: rule \"try\" should not have variables in patchesJSON6902 path section"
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
            - {op: add, path: "/metadata/labels/{{request.namespace}}", value: b}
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
  diagnostic: {code: invalid, line: 14}
  reason: a `path` may hold variables only inside `foreach`
