source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: alder
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - services
      matchConditions:
      - name: only
        expression: '!has(object.metadata.generateName)'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{type: ''LoadBalancer''}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''alder'': string(object.spec.type)}}}'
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
      - name: no-node-port
        match:
          any:
          - resources:
              kinds:
              - Service
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          pattern:
            spec:
              type: '!NodePort'
      - name: low-ports
        match:
          any:
          - resources:
              kinds:
              - Service
              operations:
              - CREATE
        preconditions:
          all:
          - key: '{{ request.object.metadata.ownerReferences[0].kind || '''' }}'
            operator: NotEquals
            value: Job
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          foreach:
          - list: request.object.spec.ports
            pattern:
              port: <1024
              protocol: TCP
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-1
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
          resources:
          - services
      variables:
      - name: fine
        expression: object.spec.ports.all(p, p.targetPort < 1024)
      validations:
      - expression: variables.fine
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-1
    spec:
      policyName: check-1
      validationActions:
      - Deny
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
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
  outcome: mutated
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
      annotations:
        alder: LoadBalancer
        owner: ops
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      type: LoadBalancer
      sessionAffinity: None
      externalTrafficPolicy: Cluster
      allocateLoadBalancerNodePorts: true
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
