source: written for this project
truth: recorded from Kyverno 1.19's CLI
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
            metadata:
              annotations: {a: b}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: allow, namespace: shop}
    spec:
      exceptions:
      - policyName: example
        ruleNames: [rule-2]
      match:
        any:
        - resources:
            kinds: [Pod, Deployment]
            selector:
              matchLabels: {hit: 'yes'}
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
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        a: b
      labels:
        app: web
        hit: "yes"
        tier: front
      name: web
      namespace: shop
    spec:
      containers:
      - image: web:latest
        name: app
        ports:
        - containerPort: 8080
        resources:
          limits:
            memory: 512Mi
      - image: envoy:1.30
        imagePullPolicy: Never
        name: proxy
      terminationGracePeriodSeconds: 45
