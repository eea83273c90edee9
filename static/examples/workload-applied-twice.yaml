scenario:
  title: A policy that runs twice
  description: Autogen puts the mirror in the Deployment's template, and the same rule puts it in the Pod again. The Pod pulls mirror/mirror/nginx.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: use-mirror
    spec:
      rules:
        - name: prefix-images
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            foreach:
              - list: request.object.spec.containers
                patchStrategicMerge:
                  spec:
                    containers:
                      - name: "{{ element.name }}"
                        image: "mirror/{{ element.image }}"
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      selector:
        matchLabels:
          app: checkout
      template:
        metadata:
          labels:
            app: checkout
        spec:
          containers:
            - name: web
              image: nginx:1.27
expect:
  outcome: mutated
  compare: subset
  reason: applied twice
  pod:
    spec:
      containers:
        - image: mirror/mirror/nginx:1.27
