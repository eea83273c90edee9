source: written for this project
truth: model-derived from upstream's source and changelog; no server of this version was run
scenario:
  setup: {kubernetes: '1.37'}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata: {name: example}
    spec:
      location: metadata.labels.team
      parameters:
        assign: {value: a}
  resources: |
    apiVersion: authentication.k8s.io/v1
    kind: TokenReview
    metadata: {name: review}
    spec: {token: t}
expect: {outcome: unchanged, reason: the API server sends no TokenReview to any webhook}
