source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: spec.rules[0]: Invalid value: {\"name\":\"try\",\"match\":{\"any\":[{\"resources\":{\"kinds\":[\"Pod\"]}}],\"resources\":{}},\"mutate\":{\"patchStrategicMerge\":{\"metadata\":{\"labels\":{\"hit\":\"yes\"}}}},\"validate\":{\"allowExistingViolations\":true,\"deny\":{}},\"skipBackgroundRequests\":true}: Multiple operations defined in the rule 'try', only one operation (mutate,validate,generate,verifyImages) is allowed per rule"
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
              labels: {hit: 'yes'}
        validate:
          deny: {}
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
  diagnostic: {code: invalid, line: 16}
  reason: a rule may have only one of `mutate`, `validate`, `generate` and `verifyImages`
