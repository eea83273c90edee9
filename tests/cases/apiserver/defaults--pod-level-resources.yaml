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
          requests: {cpu: 250m}
      resources:
        limits: {cpu: '2', memory: 1Gi}
      initContainers:
      - name: mesh
        image: mesh:1
        restartPolicy: Always
        resources:
          requests: {cpu: 100m}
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
      initContainers:
      - name: mesh
        image: mesh:1
        resources:
          requests:
            cpu: 100m
        restartPolicy: Always
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      containers:
      - name: app
        image: nginx:1.27
        resources:
          requests:
            cpu: 250m
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      enableServiceLinks: true
      resources:
        limits:
          cpu: '2'
          memory: 1Gi
        requests:
          cpu: 350m
          memory: 1Gi
  noFindings:
  - schema
