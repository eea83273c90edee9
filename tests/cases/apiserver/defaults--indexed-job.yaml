source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sample}
    spec:
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'nginx:1.27'}
          restartPolicy: Never
      completionMode: Indexed
      completions: 3
      backoffLimitPerIndex: 1
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: Job
    apiVersion: batch/v1
    metadata:
      name: sample
      namespace: default
      labels:
        app: web
    spec:
      parallelism: 1
      completions: 3
      backoffLimit: 2147483647
      backoffLimitPerIndex: 1
      manualSelector: false
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: nginx:1.27
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      completionMode: Indexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
  noFindings:
  - schema
