source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: path: spec.rules[0].validate.preconditions.any[0].: entered value of `operator` is invalid. valid values: [\"NotEqual\" \"AnyIn\" \"GreaterThan\" \"LessThanOrEquals\" \"DurationLessThanOrEquals\" \"Equal\" \"Equals\" \"In\" \"NotIn\" \"AllNotIn\" \"LessThan\" \"DurationLessThan\" \"NotEquals\" \"AllIn\" \"AnyNotIn\" \"GreaterThanOrEquals\" \"DurationGreaterThan\" \"DurationGreaterThanOrEquals\"]"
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
        preconditions:
          all:
          - {key: a, operator: equals, value: a}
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
  diagnostic: {code: invalid, line: 14}
  reason: '`equals` is no operator'
