title: A MutatingPolicy keeps its expressions, and autogen's copies are written out
to: admission-policy
succeeds: true
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: dns}
    spec:
      autogen: {podControllers: {controllers: [deployments]}}
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
      matchConditions: [{name: own-network, expression: "!has(object.spec.hostNetwork)"}]
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration: {expression: 'Object{spec: Object.spec{dnsPolicy: "Default"}}'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}]
