source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: few-labels
        match:
          any:
          - resources:
              kinds:
              - StatefulSet
              - Job
              - ReplicaSet
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        exclude:
          any:
          - subjects:
            - kind: Group
              name: system:serviceaccounts:kube-system
        validate:
          failureAction: Enforce
          cel:
            expressions:
            - expression: size(object.spec.template.metadata.labels) <= 3
      - name: two-replicas
        match:
          any:
          - resources:
              kinds:
              - StatefulSet
              - Job
              - ReplicaSet
              annotations:
                owner: '*'
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        validate:
          failureAction: Enforce
          cel:
            expressions:
            - expression: object.spec.?replicas.orValue(2) >= 2
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: spare-check-0
      namespace: shop
    spec:
      exceptions:
      - policyName: check-0
        ruleNames:
        - few-labels
      match:
        any:
        - resources:
            kinds:
            - Deployment
            - Job
            - ReplicaSet
            - StatefulSet
            namespaces:
            - shop
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-2
      namespace: lab
      labels:
        team: b
      annotations:
        owner: ops
    spec:
      schedule: '* * * * *'
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                app: web
                team: b
              annotations:
                owner: dev
            spec:
              containers:
              - name: app
                image: acme/worker:2
                args:
                - --port=80
                env:
                - name: MODE
                  value: live
                resources:
                  requests:
                    cpu: 50m
              restartPolicy: Never
          completionMode: Indexed
          completions: 2
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: shop
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: lab
  request:
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: unchanged
  object:
    kind: CronJob
    apiVersion: batch/v1
    metadata:
      name: item-2
      namespace: lab
      labels:
        team: b
      annotations:
        owner: ops
    spec:
      schedule: '* * * * *'
      concurrencyPolicy: Allow
      suspend: false
      jobTemplate:
        metadata: {}
        spec:
          completions: 2
          template:
            metadata:
              labels:
                app: web
                team: b
              annotations:
                owner: dev
            spec:
              containers:
              - name: app
                image: acme/worker:2
                args:
                - --port=80
                env:
                - name: MODE
                  value: live
                resources:
                  requests:
                    cpu: 50m
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: IfNotPresent
              restartPolicy: Never
              terminationGracePeriodSeconds: 30
              dnsPolicy: ClusterFirst
              securityContext: {}
              schedulerName: default-scheduler
          completionMode: Indexed
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    metadata:
      labels:
        app: web
        batch.kubernetes.io/controller-uid: 173d1ced-9daf-4522-89bb-111cc5f8fc7e
        batch.kubernetes.io/job-completion-index: '0'
        batch.kubernetes.io/job-name: item-2-29000000
        controller-uid: 173d1ced-9daf-4522-89bb-111cc5f8fc7e
        job-name: item-2-29000000
        team: b
      annotations:
        batch.kubernetes.io/job-completion-index: '0'
        owner: dev
    spec:
      volumes:
      - name: kube-api-access-xxxxx
        projected:
          sources:
          - serviceAccountToken:
              expirationSeconds: 3607
              path: token
          - configMap:
              name: kube-root-ca.crt
              items:
              - key: ca.crt
                path: ca.crt
          - downwardAPI:
              items:
              - path: namespace
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
          defaultMode: 420
      containers:
      - name: app
        image: acme/worker:2
        args:
        - --port=80
        env:
        - name: MODE
          value: live
        - name: JOB_COMPLETION_INDEX
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
        resources:
          requests:
            cpu: 50m
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Never
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      serviceAccountName: default
      serviceAccount: default
      securityContext: {}
      hostname: item-2-29000000-0
      schedulerName: default-scheduler
      tolerations:
      - key: node.kubernetes.io/not-ready
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
