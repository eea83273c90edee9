source: written for this project
truth: recorded from the checks of k8s.io/pod-security-admission 0.37.4, at the version v1.36
note: forbidden sysctls (net.ipv4.tcp_notsent_lowat)
scenario:
  setup: {kubernetes: '1.36'}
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
      - {name: app, image: 'nginx:1.27'}
      securityContext:
        sysctls:
        - {name: net.ipv4.tcp_notsent_lowat, value: '1'}
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: default
      labels: {pod-security.kubernetes.io/enforce: baseline}
expect:
  outcome: mutated
  findings: [denied]
