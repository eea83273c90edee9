source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: path: spec.rules[0].mutate.foreach[0].: a nested foreach cannot contain other declarations"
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
            preconditions:
              all:
              - {key: a, operator: Equals, value: a}
            foreach:
            - list: element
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
  diagnostic: {code: invalid, line: 15}
  reason: an entry that nests a `foreach` may have no patch, context or preconditions
