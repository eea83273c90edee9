title: A foreach becomes a macro, as a merge or as operations
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: each, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: each
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
        mutate:
          foreach:
          - list: request.object.spec.containers
            patchStrategicMerge:
              metadata:
                annotations:
                  images.example.com/{{ element.name }}: "{{ element.image }}"
              spec:
                containers:
                - (name): "{{ element.name }}"
                  resources:
                    requests:
                      +(cpu): 10m
      - name: unmount
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
        mutate:
          foreach:
          - list: request.object.spec.initContainers[]
            foreach:
            - list: element.volumeMounts[]
              order: Descending
              preconditions: {all: [{key: "{{ element.mountPath }}", operator: Equals, value: /tmp/*}]}
              patchesJson6902: |-
                - {op: remove, path: "/spec/initContainers/{{ elementIndex0 }}/volumeMounts/{{ elementIndex1 }}"}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}, {name: proxy, image: envoy, resources: {requests: {cpu: "1"}}}]
      initContainers: [{name: setup, image: busybox, volumeMounts: [{name: a, mountPath: /tmp/a}, {name: a, mountPath: /b}, {name: a, mountPath: /tmp/c}]}]
      volumes: [{name: a, emptyDir: {}}]
