source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ md5('é') }}
              r2: >-
                {{ sha1('é') }}
              r3: >-
                {{ sha256('') }}
              r4: >-
                {{ base64_encode('é?') }}
              r5: >-
                {{ base64_decode(`"w6k/\n"`) }}
              r6: >-
                {{ base64_decode('YR==') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      size: 1
    status:
      r1: 66ddcd97cfdeabb2f6fb8a999b4bc76f
      r2: bf15be717ac1b080b4f1c456692825891ff5073d
      r3: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
      r4: w6k/
      r5: é?
      r6: a
