scenario:
  title: Pull Docker Hub images from a mirror
  description: A precondition in `foreach` picks the containers. The trace says why `metrics` was skipped.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: mirror-images
    spec:
      rules:
        - name: rewrite-registry
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            foreach:
              - list: request.object.spec.containers
                preconditions:
                  all:
                    - key: "{{ image_normalize(element.image) }}"
                      operator: Equals
                      value: docker.io/*
                patchesJson6902: |-
                  - op: replace
                    path: /spec/containers/{{ elementIndex }}/image
                    value: mirror.example/{{ element.image }}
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
        - {name: web, image: "mirror.example/nginx:1.27"}
        - {name: metrics, image: "quay.io/prometheus/statsd-exporter:v0.28.0"}
  noFindings: [incomplete, schema]
