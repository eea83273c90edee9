title: An exception is from the whole policy, or passes the names of its rules
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata: {name: both, namespace: default}
    spec:
      rules:
      - name: first
        match: {any: [{resources: {kinds: [ConfigMap]}}]}
        mutate: {patchStrategicMerge: {data: {first: "1"}}}
      - name: second
        match: {any: [{resources: {kinds: [ConfigMap]}}]}
        mutate: {patchStrategicMerge: {data: {second: "2"}}}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: whole, namespace: default}
    spec:
      exceptions: [{policyName: default/both, ruleNames: ["*"]}]
      match: {any: [{resources: {kinds: [ConfigMap], names: [a]}}]}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: partial, namespace: default}
    spec:
      exceptions: [{policyName: default/both, ruleNames: [second]}]
      match: {any: [{resources: {kinds: [ConfigMap], names: [b]}}]}
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
  setup: {kyverno: {exceptions: true}}
