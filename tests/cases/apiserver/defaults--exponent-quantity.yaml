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
      - name: app
        image: nginx:1.27
        resources:
          limits: {ephemeral-storage: '12e9', cpu: '1.500', memory: 0.1Gi}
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
        resources:
          limits:
            cpu: '1.500'
            ephemeral-storage: '12e9'
            memory: 107374182400m
          requests:
            cpu: '1.500'
            ephemeral-storage: '12e9'
            memory: 107374182400m
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      enableServiceLinks: true
  noFindings:
  - schema
