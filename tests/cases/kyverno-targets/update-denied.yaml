source: written for this project
truth: reasoned from Kyverno's background controller sending each change of a target as an ordinary update
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: note-pod}
    spec:
      rules:
      - name: note
        match:
          any:
          - resources: {kinds: [Pod]}
        mutate:
          targets:
          - {apiVersion: v1, kind: ConfigMap, name: log, namespace: shop}
          patchStrategicMerge:
            data: {seen: 'yes'}
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: copy-team}
    spec:
      rules:
      - name: copy
        skipBackgroundRequests: false
        match:
          any:
          - resources: {kinds: [ConfigMap]}
        mutate:
          patchStrategicMerge:
            data: {team: '{{ request.object.data.owner }}'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: log, namespace: shop}
    data: {seen: 'no'}
expect:
  outcome: unchanged
  reason: reads the key `owner`
  findings: [target-denied]
