title: A MutatingAdmissionPolicy states what Kyverno's installation left out
to: admission-policy
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: both}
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
    metadata: {name: partial, namespace: default}
    spec:
      exceptions: [{policyName: both, ruleNames: [second]}]
      match: {any: [{resources: {kinds: [ConfigMap], names: [b]}}]}
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: d, namespace: kube-public}}
  setup: {kyverno: {exceptions: true}}
