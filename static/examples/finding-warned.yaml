scenario:
  title: A change that Pod Security only warns of
  description: The namespace warns of what is below the baseline, and audits what is not restricted. The Pod is admitted, and the warning names the policy that caused it.
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: use-host-network
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      location: spec.hostNetwork
      parameters:
        assign:
          value: true
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
    spec:
      containers:
        - name: web
          image: nginx:1.27
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        pod-security.kubernetes.io/warn: baseline
        pod-security.kubernetes.io/audit: restricted
expect:
  outcome: mutated
  compare: subset
  object:
    spec: {hostNetwork: true}
  findings: [warned, audited]
