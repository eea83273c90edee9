title: JMESPath functions and the parts of an image
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: facts, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
    spec:
      rules:
      - name: facts
        match: {any: [{resources: {kinds: [Pod]}}]}
        context:
        - name: firstImage
          variable: {jmesPath: "request.object.spec.containers[0].image"}
        - name: tier
          variable: {jmesPath: request.object.metadata.labels.tier, default: web}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                upper: "{{ to_upper(truncate(tier, `3`)) }}"
                names: "{{ join(',', sort(request.object.spec.containers[*].name)) }}"
                short: "{{ trim_prefix(split(firstImage, ':') | [0], 'corp/') }}"
                swapped: "{{ regex_replace_all('^(.)(.)', '{{ tier }}', '${2}$1$$') }}"
                trimmed: "{{ trim(replace_all(tier, 'e', '-'), 'w-') }}"
                encoded: "{{ base64_decode(base64_encode(sha256(tier))) }}"
                count: "{{ to_string(add(length(request.object.spec.containers), `1`)) }}"
                choice: "{{ contains(tier, 'w') && 'front' || 'back' }}"
                registries: "{{ join(' ', sort(images.containers.*.registry)) }}"
                references: "{{ join(' ', sort(images.containers.*.reference)) }}"
                paths: "{{ join(' ', sort(images.containers.*.path)) }}"
                tags: "{{ join(' ', sort(images.containers.*.tag)) }}"
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: b, image: "corp/app:1"}
      - {name: a, image: "localhost:5000/a/b@sha256:1111111111111111111111111111111111111111111111111111111111111111"}
      - {name: c, image: "ghcr.io/c:2@sha256:2222222222222222222222222222222222222222222222222222222222222222"}
      - {name: d, image: nginx}
