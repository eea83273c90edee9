source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: invalid variables defined at mutate.targets[0]: variable target.kind must match regex \"request|serviceAccountName|serviceAccountNamespace|element|elementIndex|@|images|image|([a-z_0-9]+\\()[^{}]\" or patterns []"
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
        - {key: '{{target.kind}}', operator: Equals, value: a}
        mutate:
          targets:
          - {apiVersion: v1, kind: Secret}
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
  diagnostic: {code: invalid, line: 13}
  reason: 'Kyverno does not allow the variable `target.kind`: `target.` is known only in a patch, and in a target''s own context and preconditions'
