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
              name: w?b
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-1: met}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [Pod]
              names: [api, W*]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-2: met}
      - name: rule-3
        match:
          any:
          - resources:
              kinds: [Pod]
              namespaces: [sh*]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-3: met}
      - name: rule-4
        match:
          any:
          - resources:
              kinds: [Pod]
              selector:
                matchLabels: {t*: fr*}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-4: met}
      - name: rule-5
        match:
          any:
          - resources:
              kinds: [Pod]
              selector:
                matchLabels: {app: a*}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-5: met}
      - name: rule-6
        match:
          any:
          - resources:
              kinds: [Pod]
              selector:
                matchExpressions:
                - key: app
                  operator: NotIn
                  values: [api]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-6: met}
      - name: rule-7
        match:
          any:
          - resources:
              kinds: [Pod]
              operations: [UPDATE]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-7: met}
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
        rule-1: met
        rule-3: met
        rule-4: met
        rule-6: met
      labels:
        app: web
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
