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
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchesJson6902: |
            - {op: add, path: /spec/containers/-1/tty, value: true}
            - {op: add, path: /spec/containers/-2, value: {name: mid, image: m}}
            - {op: remove, path: /spec/containers/-3}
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
      labels:
        app: web
        tier: front
      name: web
      namespace: shop
    spec:
      containers:
      - image: m
        name: mid
      - image: envoy:1.30
        imagePullPolicy: Never
        name: proxy
        tty: true
      terminationGracePeriodSeconds: 45
