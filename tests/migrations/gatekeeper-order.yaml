title: Mutators that feed each other share a policy
succeeds: true
scenario:
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata: {name: a-user}
    spec:
      applyTo: [{groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE]}]
      location: 'spec.containers[name: *].securityContext.runAsUser'
      parameters: {assign: {value: 1000}, pathTests: [{subPath: "spec.containers[name: *].securityContext.runAsUser", condition: MustNotExist}]}
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata: {name: b-sidecar}
    spec:
      applyTo: [{groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE]}]
      location: 'spec.containers[name: logs].image'
      parameters: {assign: {value: fluent-bit}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}]
