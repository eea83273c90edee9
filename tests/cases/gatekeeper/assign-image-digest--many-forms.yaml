source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1alpha1
    kind: AssignImage
    metadata:
      name: assign-image
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.containers[name:*].image
      parameters:
        assignTag: '@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - name: c0
        image: nginx
      - name: c1
        image: nginx:1.27
      - name: c2
        image: library/nginx:1.27
      - name: c3
        image: docker.io/library/nginx
      - name: c4
        image: localhost/app:1
      - name: c5
        image: localhost:5000/a/b:1
      - name: c6
        image: registry:5000/app
      - name: c7
        image: registry/app
      - name: c8
        image: nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
      - name: c9
        image: ghcr.io/o/app:1.0@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
      - name: c10
        image: my.host:5000
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c0
      - image: nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c1
      - image: library/nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c2
      - image: docker.io/library/nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c3
      - image: localhost/app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c4
      - image: localhost:5000/a/b@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c5
      - image: registry:5000/app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c6
      - image: registry/app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c7
      - image: nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c8
      - image: ghcr.io/o/app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c9
      - image: my.host@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: c10
