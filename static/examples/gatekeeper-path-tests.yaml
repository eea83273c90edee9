scenario:
  title: Set a field only where it is missing
  description: Assign overwrites, unless a path test stops it. The test is made for each container, so `metrics` keeps its own value.
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: always-pull
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      location: "spec.containers[name:*].imagePullPolicy"
      parameters:
        pathTests:
          - subPath: "spec.containers[name:*].imagePullPolicy"
            condition: MustNotExist
        assign:
          value: Always
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
    spec:
      containers:
        - name: web
          image: nginx:1.27
        - name: metrics
          image: quay.io/prometheus/statsd-exporter:v0.28.0
          imagePullPolicy: Never
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      containers:
        - {name: web, imagePullPolicy: Always}
        - {name: metrics, imagePullPolicy: Never}
  noFindings: [incomplete, schema]
