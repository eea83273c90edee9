title: An update of a Pod tells the order of a list, so the rewrite puts the merged item first too
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: pull, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: add
        match: {any: [{resources: {kinds: [Pod]}}]}
        mutate: {patchStrategicMerge: {spec: {imagePullSecrets: [{name: mine}]}}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: "nginx:1.27"}]
      imagePullSecrets: [{name: other}, {name: mine}]
  request: {operation: UPDATE}
