title: Additions inside a test patch a map that is there
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: each, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: limit
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
        mutate:
          foreach:
          - list: request.object.spec.volumes[]
            patchStrategicMerge:
              spec:
                volumes:
                - (name): "{{ element.name }}"
                  (emptyDir): {+(sizeLimit): 1Gi}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}]
      volumes: [{name: a, emptyDir: {}}]
