scenario:
  title: A Pod rule on a Deployment
  description: The rule names only Pods, yet Kyverno derives one for their controllers. The trace shows the generated rule, and the patch lands in the template.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: run-as-non-root
    spec:
      rules:
        - name: set-default
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchStrategicMerge:
              spec:
                securityContext:
                  +(runAsNonRoot): true
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      replicas: 1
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
  object:
    spec:
      template:
        spec:
          securityContext: {runAsNonRoot: true}
  noFindings: [incomplete, schema]
