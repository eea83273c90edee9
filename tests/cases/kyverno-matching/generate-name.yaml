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
              names: [web-*]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-1: met}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [Pod]
              names: [web]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-2: met}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {generateName: web-, namespace: shop}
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
        rule-1: met
      generateName: web-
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
