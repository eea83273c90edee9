source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      terminationGracePeriodSeconds: -5
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: sample
      namespace: default
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Always
      terminationGracePeriodSeconds: 1
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      enableServiceLinks: true
  noFindings:
  - schema
