title: Independent mutators each become a policy
succeeds: true
scenario:
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1alpha1
    kind: AssignImage
    metadata: {name: mirror}
    spec:
      applyTo: [{groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE]}]
      match: {excludedNamespaces: [kube-*]}
      location: 'spec.containers[name: *].image'
      parameters: {assignDomain: mirror.example.com, assignTag: ":stable"}
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata: {name: quiet}
    spec:
      applyTo: [{groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE]}]
      location: 'spec.containers[name: *].args'
      parameters: {operation: prune, values: {fromList: [--verbose]}}
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata: {name: ndots}
    spec:
      applyTo: [{groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE]}]
      match: {namespaceSelector: {matchExpressions: [{key: env, operator: DoesNotExist}]}}
      location: 'spec.dnsConfig.options[name: ndots]'
      parameters: {assign: {value: {name: ndots, value: "2"}}}
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata: {name: owner}
    spec:
      match: {scope: Namespaced, name: we*}
      location: 'metadata.labels.owner'
      parameters: {assign: {fromMetadata: {field: namespace}}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: a, image: "ghcr.io/a/b:1", args: [--verbose, x]}, {name: b, image: nginx}]
