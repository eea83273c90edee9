source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "item-0" is forbidden: violates PodSecurity "baseline:v1.0": hostPath volumes (volumes "host", "oak")'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: oak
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
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''team'': ''a''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{volumes: [Object.spec.volumes{name: ''oak'', hostPath: Object.spec.volumes.hostPath{path: ''/var/log''}}]}}'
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
        failurePolicy: Fail
      rules:
      - name: reads-user
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              selector:
                matchLabels:
                  team: a
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                alder: '{{ request.userInfo.username }} {{ join('','', request.userInfo.groups) }}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: template-team
        match:
          any:
          - resources:
              kinds:
              - DaemonSet
              - StatefulSet
              - ReplicaSet
              operations:
              - CREATE
              - UPDATE
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        validate:
          failureAction: Enforce
          pattern:
            spec:
              template:
                metadata:
                  labels:
                    team: ?*
      - name: few-labels
        match:
          any:
          - resources:
              kinds:
              - DaemonSet
              - StatefulSet
              - ReplicaSet
              operations:
              - CREATE
              - UPDATE
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        validate:
          failureAction: Enforce
          deny:
            conditions:
              any:
              - key: '{{ length(request.object.spec.template.metadata.labels) }}'
                operator: GreaterThan
                value: 3
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-1
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: no-new-release
        match:
          any:
          - resources:
              kinds:
              - Deployment
              - StatefulSet
              - ReplicaSet
              operations:
              - CREATE
              - UPDATE
        validate:
          failureAction: Enforce
          allowExistingViolations: false
          deny:
            conditions:
              all:
              - key: '{{ request.object.metadata.labels.release || '''' }}'
                operator: NotEquals
                value: '{{ request.oldObject.metadata.labels.release || '''' }}'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: lab
      labels:
        tier: front
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        args:
        - --port=80
        imagePullPolicy: Never
        resources:
          requests:
            cpu: 50m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
      initContainers:
      - name: setup
        image: nginx
        env:
        - name: MODE
          value: live
        imagePullPolicy: Never
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - name: host
        hostPath:
          path: /var/log
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
        pod-security.kubernetes.io/enforce: baseline
        pod-security.kubernetes.io/enforce-version: v1.30
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
        pod-security.kubernetes.io/enforce: baseline
        pod-security.kubernetes.io/enforce-version: v1.0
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
  - denied
  reason: baseline:v1.0
