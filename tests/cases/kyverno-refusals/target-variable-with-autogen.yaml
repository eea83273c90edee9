source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: variable substitution failed for rule autogen-try: variable target.kind must match regex \"request|serviceAccountName|serviceAccountNamespace|element|elementIndex|@|images|image|([a-z_0-9]+\\()[^{}]\" or patterns []"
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
          targets:
          - {apiVersion: v1, kind: Secret}
          patchStrategicMerge:
            metadata:
              labels: {a: '{{target.kind}}'}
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
  reason: autogen copies this Pod rule without its targets, and `target.kind` is unknown there
