scenario:
  title: Copy a label from the Namespace
  description: "`namespaceObject` comes from the Cluster tab. The slash in the label's key needs `jsonpatch.escapeKey`."
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: inherit-team
    spec:
      matchConstraints:
        resourceRules:
          - apiGroups: [""]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [pods]
      autogen:
        podControllers:
          controllers: []
      variables:
        - name: team
          expression: namespaceObject.metadata.labels["example.com/team"]
      mutations:
        - patchType: JSONPatch
          jsonPatch:
            expression: |
              [
                JSONPatch{
                  op: "add",
                  path: "/metadata/labels/" + jsonpatch.escapeKey("example.com/team"),
                  value: variables.team
                }
              ]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
      labels:
        app: checkout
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
        example.com/team: storefront
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {app: checkout, example.com/team: storefront}
  noFindings: [incomplete, schema]
