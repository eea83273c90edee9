source: written for this project
truth: recorded from the checks of k8s.io/pod-security-admission 0.37.4, at the version v1.34
note: procMount (container "app" must not set securityContext.procMount to "Unmasked")
scenario:
  setup: {kubernetes: '1.34'}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: write
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchesJson6902: |
            - op: add
              path: /metadata/labels
              value: {team: a}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - name: app
        image: nginx:1.27
        securityContext: {procMount: Unmasked}
      hostUsers: false
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: default
      labels: {pod-security.kubernetes.io/enforce: baseline}
expect:
  outcome: mutated
  findings: [denied]
