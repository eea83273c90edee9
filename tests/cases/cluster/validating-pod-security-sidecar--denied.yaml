source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "web" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false (container "side" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "side" must set securityContext.capabilities.drop=["ALL"])'
scenario:
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels: {pod-security.kubernetes.io/enforce: restricted}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: change}
    spec:
      background: false
      rules:
      - name: change
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - {name: side, image: envoy}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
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
  reason: 'violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false (container "side" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "side" must set securityContext.capabilities.drop=["ALL"])'
