source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve add(request.object.spec.terminationGracePeriodSeconds, `1`) at path /mutate/patchStrategicMerge/spec/activeDeadlineSeconds: JMESPath query failed: JMESPath function 'add': invalid operand"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: rule-1
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {hit: 'yes'}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchStrategicMerge:
            spec: {activeDeadlineSeconds: '{{ add(request.object.spec.terminationGracePeriodSeconds, `1`) }}'}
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
  reason: 'in the rule `rule-2`: `add(request.object.spec.terminationGracePeriodSeconds, `1`)`: `add` refuses a number that Kyverno holds as an int64'
