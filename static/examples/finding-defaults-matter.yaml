scenario:
  title: A default that comes before the policy
  description: "The API server fills in `imagePullPolicy` before any policy runs, so `+(…)` never applies. Take the `+(…)` away to overwrite it."
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: always-pull
    spec:
      rules:
        - name: set-if-missing
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchStrategicMerge:
              spec:
                containers:
                  - name: web
                    +(imagePullPolicy): Always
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
expect:
  outcome: unchanged
  reason: '`set-if-missing` changed nothing: `spec.containers[0].imagePullPolicy` is already `IfNotPresent`, and `+(imagePullPolicy)` adds only what is missing'
  findings: [hint]
