title: A label on Pods needs a policy for each place of the template
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: team, annotations: {pod-policies.kyverno.io/autogen-controllers: "Deployment,CronJob"}}
    spec:
      rules:
      - name: team
        match: {any: [{resources: {kinds: [Pod]}}]}
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): "{{ request.namespace }}"
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}]
