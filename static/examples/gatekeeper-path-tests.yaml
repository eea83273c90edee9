scenario:
  title: Set a field only where it is missing
  description: Assign overwrites, unless a path test stops it. The test is made for each container, so `metrics` keeps its own value.
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: read-only-root
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      location: "spec.containers[name:*].securityContext.readOnlyRootFilesystem"
      parameters:
        pathTests:
          - subPath: "spec.containers[name:*].securityContext.readOnlyRootFilesystem"
            condition: MustNotExist
        assign:
          value: true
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
          securityContext:
            readOnlyRootFilesystem: false
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      containers:
        - {name: web, securityContext: {readOnlyRootFilesystem: true}}
        - {name: metrics, securityContext: {readOnlyRootFilesystem: false}}
  noFindings: [incomplete, schema]
