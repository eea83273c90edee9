source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: fir
      namespace: shop
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - cronjobs
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''fir.''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''fir'': string(object.metadata.?labels.?team.orValue(''none''))}}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
    spec:
      failurePolicy: Ignore
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''yew'': string(object.metadata.name)}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: alder
      annotations:
        pod-policies.kyverno.io/autogen-controllers: none
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: reads-metadata
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              names:
              - item-?
        exclude:
          any:
          - resources:
              namespaces:
              - lab
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                alder: has {{ join(',', sort(keys(request.object.metadata))) }}
      - name: node-selector
        match:
          any:
          - resources:
              kinds:
              - Pod
              namespaceSelector:
                matchLabels:
                  env: prod
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        mutate:
          patchStrategicMerge:
            spec:
              nodeSelector:
                kubernetes.io/arch: amd64
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-2
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      template:
        metadata:
          labels:
            app: web
            tier: front
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: acme/worker:2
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
    kind: Job
    apiVersion: batch/v1
    metadata:
      name: item-2
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      parallelism: 1
      completions: 2
      backoffLimit: 6
      manualSelector: false
      template:
        metadata:
          labels:
            app: web
            tier: front
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: acme/worker:2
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
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    metadata:
      labels:
        app: web
        batch.kubernetes.io/controller-uid: 3388a5c6-7778-4146-8050-29bbad042c21
        batch.kubernetes.io/job-completion-index: '0'
        batch.kubernetes.io/job-name: item-2
        controller-uid: 3388a5c6-7778-4146-8050-29bbad042c21
        job-name: item-2
        tier: front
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
        env:
        - name: JOB_COMPLETION_INDEX
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
        resources: {}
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
      hostname: item-2-0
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
