title: An addition in an anchored item is decided for each item, and the difference is shown
succeeds: false
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: requests, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: requests
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): "*"
                +(workingDir): /srv
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: a, image: nginx}, {name: b, image: nginx, workingDir: /own}]
