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
        context:
        - name: box
          variable:
            value: {z: <&>, num: 1.5, none: null, big: 1000000}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {a: 'is {{ box }}', b: '{{ box.num }} {{ box.none }} {{ box.big }}'}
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
        a: is {"big":1000000,"none":null,"num":1.5,"z":"\u003c\u0026\u003e"}
        b: 1.5 null 1000000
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
