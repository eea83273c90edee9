source: written for this project
truth: model-derived from Kyverno's source, which substitutes the inner variable first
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
              labels: {a: '{{`{{ request.operation }}`}}'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: app, image: web:latest}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 15}
  reason: Kyverno takes the outer braces for a variable too
