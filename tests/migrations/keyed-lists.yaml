title: New items go first where order counts, and existing ones are merged
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: sidecar, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: sidecar
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                (inject): "true"
              finalizers: [example.com/keep]
            spec:
              nodeSelector: {pool: general}
              volumes:
              - {name: scratch, $patch: delete}
              initContainers:
              - name: wait
                image: busybox
                env: [{name: A, value: a}, {name: B, value: b}]
                ports: [{containerPort: 80}]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, annotations: {inject: "true"}}
    spec:
      containers: [{name: app, image: nginx}]
      initContainers: [{name: first, image: busybox}, {name: wait, image: old, env: [{name: C, value: $(B)}, {name: B, value: old}]}]
      volumes: [{name: scratch, emptyDir: {}}]
