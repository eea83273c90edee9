source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: Job.batch "item-6" is invalid: spec.template.spec.restartPolicy: Required value: valid values: "OnFailure", "Never"'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: retag
        match:
          any:
          - resources:
              kinds:
              - Job
              - DaemonSet
              - Deployment
              - ReplicaSet
              - StatefulSet
        mutate:
          patchStrategicMerge:
            spec:
              template:
                spec:
                  containers:
                  - name: app
                    image: nginx:latest
      - name: copies-owner
        match:
          any:
          - resources:
              kinds:
              - Job
              - DaemonSet
              - Deployment
              - ReplicaSet
              - StatefulSet
              operations:
              - CREATE
        preconditions:
          all:
          - key: '{{ request.object.metadata.ownerReferences[0].kind || '''' }}'
            operator: NotEquals
            value: Job
        mutate:
          patchStrategicMerge:
            spec:
              template:
                metadata:
                  labels:
                    fir: '{{ request.object.metadata.annotations.owner || ''none'' }}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
    spec:
      failurePolicy: Ignore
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
          - persistentvolumeclaims
        objectSelector:
          matchLabels:
            team: a
      matchConditions:
      - name: only
        expression: object.metadata.name.startsWith('item-')
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''yew.''}}}'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/yew'', value: ''added''}]'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cedar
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
          - jobs
      matchConditions:
      - name: only
        expression: '!has(object.metadata.generateName)'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{completionMode: ''Indexed'', completions: 1}}'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/spec/template/spec/restartPolicy'', value: ''Always''}]'
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-6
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
            image: ghcr.io/acme/api:latest
            imagePullPolicy: Never
            resources:
              requests:
                cpu: 50m
          - name: proxy
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
          restartPolicy: Never
      completionMode: Indexed
      completions: 2
      backoffLimitPerIndex: 1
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
  findings:
  - schema
  reason: spec.template.spec.restartPolicy
