scenario:
  title: A mutator that blocks Pod updates
  description: "This Pod predates the mutator, and its finalizer is being removed. The mutator runs on that UPDATE too, and the API server refuses it. `operations: [CREATE]` in `applyTo` cures it."
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: set-region
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
      location: "spec.containers[name:*].env[name:REGION].value"
      parameters:
        assign:
          value: eu-west
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: invoices-7xk2p
      namespace: billing
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: busybox:1.36
  oldObject: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: invoices-7xk2p
      namespace: billing
      finalizers:
        - batch.kubernetes.io/job-tracking
    spec:
      restartPolicy: Never
      containers:
        - name: job
          image: busybox:1.36
  request: |
    operation: UPDATE
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      containers:
        - env: [{name: REGION, value: eu-west}]
  findings: [immutable]
