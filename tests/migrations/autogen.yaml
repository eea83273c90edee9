title: An apply configuration leaves the controllers to MutatingPolicy's autogen
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: defaults, labels: {team: platform}}
    spec:
      rules:
      - name: defaults
        match: {any: [{resources: {kinds: [Pod]}}]}
        mutate:
          patchStrategicMerge:
            spec:
              securityContext:
                +(runAsUser): 1000
              containers:
              - (image): "*:latest | !*:*"
                imagePullPolicy: Always
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: a, image: "nginx:1"}, {name: b, image: nginx}]
