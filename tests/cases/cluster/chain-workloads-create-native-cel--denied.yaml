source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: lab/item-1, Kind: CronJob, Errors: [Policy birch: failed to evaluate policy: no such key: containers]'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
    spec:
      reinvocationPolicy: Never
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cedar.''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, imagePullPolicy: ''Always''})}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: cedar
    spec:
      policyName: cedar
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: birch
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/spec/containers/0/image'', value: ''birch.example/'' + object.spec.containers[0].image}]'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''birch'': string(object.metadata.?labels.?team.orValue(''none''))}}}'
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-1
      namespace: lab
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
            spec:
              containers:
              - name: app
                image: acme/worker:2
                imagePullPolicy: Never
              - name: proxy
                image: nginx:1.27
                env:
                - name: MODE
                  value: live
                imagePullPolicy: Never
                resources:
                  requests:
                    cpu: 50m
              tolerations:
              - key: gpu
                operator: Exists
              restartPolicy: Never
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
  request:
    operation: CREATE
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
  outcome: failed
  reason: 'no such key: containers'
