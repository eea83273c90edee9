source: written for this project
truth: Mutalab cannot know the answer, and must say so
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: guard}
    spec:
      background: false
      rules:
      - name: signed
        match:
          any:
          - resources:
              kinds: [Pod]
        verifyImages:
        - imageReferences: [nginx*]
          attestors:
          - entries:
            - keyless:
                subject: ci
                issuer: https://ci.example
                rekor: {url: 'https://rekor.example'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec:
      automountServiceAccountToken: false
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  findings: [incomplete]
  noFindings: [denied]
  reason: signed
