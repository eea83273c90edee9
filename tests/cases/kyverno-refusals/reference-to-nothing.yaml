source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: variable substitution failed for rule try: got nil resolved variable $(POD_NAME) at path /mutate/patchStrategicMerge/spec/containers/0/args/0: <nil>"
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
              - name: app
                args: [$(POD_NAME)]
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
  diagnostic: {code: invalid, line: 17}
  reason: Kyverno reads `$(POD_NAME)` as a reference to a string elsewhere in the rule, and finds none
