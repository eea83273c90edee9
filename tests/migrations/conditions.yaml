title: Operators, with their wildcards and quantities
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: sizes, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: large
        match: {any: [{resources: {kinds: [Pod]}}]}
        preconditions:
          any:
          - {key: "{{ request.object.spec.containers[0].resources.limits.memory || '0' }}", operator: GreaterThan, value: 1Gi}
          - {key: "{{ request.object.metadata.labels.size || '' }}", operator: Equals, value: "l*"}
          all:
          - {key: "{{ request.object.spec.containers[].name }}", operator: AllNotIn, value: [debug, "tmp-*"]}
          - {key: "{{ request.object.spec.hostNetwork || `false` }}", operator: NotEquals, value: true}
          - {key: "{{ length(request.object.spec.containers[?starts_with(image, 'corp/') && !tty]) }}", operator: LessThan, value: 2}
          - {key: "{{ request.oldObject.metadata.labels.large || 'no' }}", operator: AnyIn, value: ["no", maybe]}
        mutate:
          patchStrategicMerge: {metadata: {labels: {large: "true"}}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx, resources: {limits: {memory: 2Gi}}}]
