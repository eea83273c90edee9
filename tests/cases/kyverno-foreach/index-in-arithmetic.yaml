source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to mutate elements: variable substitution failed: failed to resolve add(elementIndex, `1`) at path /patchStrategicMerge/metadata/labels/a: JMESPath query failed: JMESPath function 'add': invalid operand"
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
          foreach:
          - list: request.object.spec.containers
            patchStrategicMerge:
              metadata:
                labels: {a: 'n{{ add(elementIndex, `1`) }}'}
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
  reason: '`add(elementIndex, `1`)`: `add` refuses a number that Kyverno holds as an int64'
