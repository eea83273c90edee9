source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: assign
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.containers[name:*].image
      parameters:
        assign:
          externalData:
            provider: p
            failurePolicy: Ignore
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - name: app
        image: nginx:1.27
  cluster: |
    apiVersion: externaldata.gatekeeper.sh/v1beta1
    kind: Provider
    metadata:
      name: p
    spec:
      url: https://provider.example.test/mutate
      timeout: 3
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJPakNCN2FBREFnRUNBaFF2Rkc1LzVOVmtDRWpOOHozeFc4bVQ2Q0tlNGpBRkJnTXJaWEF3RWpFUU1BNEcKQTFVRUF3d0hkR1Z6ZEMxallUQWdGdzB5TmpFeU1qVXhNREl6TWpSYUdBOHlNVEkyTVRJd01URXdNak15TkZvdwpFakVRTUE0R0ExVUVBd3dIZEdWemRDMWpZVEFxTUFVR0F5dGxjQU1oQUwzWmw5VndDUW9NbzF4VkZxbStyZUZuCndMZ1loLzFMTkJkbUNjVXRZZUg0bzFNd1VUQWRCZ05WSFE0RUZnUVUyOURIVjBPRm93NUd5QkwvUlI5eFZpdEsKaENZd0h3WURWUjBqQkJnd0ZvQVUyOURIVjBPRm93NUd5QkwvUlI5eFZpdEtoQ1l3RHdZRFZSMFRBUUgvQkFVdwpBd0VCL3pBRkJnTXJaWEFEUVFEd1BNay9HTHdlL1hUMk9QdFNUcHVpMGVlUzd1ZVpiRVpCQno0Q3dpZkJnTGZ6CnJjdXFxMnYrWWlXNUlOaHpJOUFLUGoxUUY0bEZkVTV2RUhJV0k3b0IKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  mocks:
    http:
    - method: POST
      url: https://provider.example.test/mutate
      status: 200
      body:
        apiVersion: externaldata.gatekeeper.sh/v1beta1
        kind: ProviderResponse
        response:
          idempotent: true
          items: []
          systemError: down
expect:
  outcome: unchanged
  reason: the changes by `assign` cancel out
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
