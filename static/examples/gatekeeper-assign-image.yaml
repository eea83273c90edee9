scenario:
  title: Change an image's registry
  description: AssignImage replaces one part of a reference and keeps the rest. It does not add `library/` to a bare name.
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1alpha1
    kind: AssignImage
    metadata:
      name: use-mirror
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      location: "spec.containers[name:*].image"
      parameters:
        assignDomain: mirror.example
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
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      containers:
        - image: mirror.example/nginx:1.27
        - image: mirror.example/prometheus/statsd-exporter:v0.28.0
  noFindings: [incomplete, schema]
