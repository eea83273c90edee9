source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: spec.rules[0]: Invalid value: {\"name\":\"try\",\"match\":{\"any\":[{\"resources\":{\"kinds\":[\"Pod\"]}}],\"resources\":{}},\"mutate\":{},\"skipBackgroundRequests\":true}: No operation defined in the rule 'try'.(supported operations: mutate,validate,generate,verifyImages)"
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
        mutate: {}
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
  diagnostic: {code: invalid, line: 7}
  reason: a rule needs `mutate`, `validate`, `generate` or `verifyImages`
