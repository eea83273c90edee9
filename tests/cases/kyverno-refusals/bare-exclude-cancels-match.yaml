source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: spec.rules[0]: Invalid value: {\"name\":\"try\",\"match\":{\"resources\":{\"kinds\":[\"Pod\"]}},\"exclude\":{\"resources\":{\"kinds\":[\"Pod\",\"Service\"]}},\"mutate\":{\"patchStrategicMerge\":{\"metadata\":{\"labels\":{\"hit\":\"yes\"}}}},\"skipBackgroundRequests\":true}: Rule is matching an empty set"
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
          resources:
            kinds: [Pod]
        exclude:
          resources:
            kinds: [Pod, Service]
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
expect:
  invalid: true
  diagnostic: {code: invalid, line: 11}
  reason: '`exclude` takes away all that `match` selects'
