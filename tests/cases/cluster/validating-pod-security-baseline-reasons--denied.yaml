source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "web" is forbidden: violates PodSecurity "baseline:latest": non-default capabilities (container "app" must not include "NET_ADMIN", "SYS_ADMIN" in securityContext.capabilities.add), host namespaces (hostPID=true), hostPath volumes (volume "h"), hostPort (container "app" uses hostPort 80), privileged (container "app" must not set securityContext.privileged=true), forbidden sysctls (kernel.msgmax)'
scenario:
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels: {pod-security.kubernetes.io/enforce: baseline}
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
              kinds: [Secret]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {seen: x}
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
          privileged: true
          capabilities:
            add: [SYS_ADMIN, NET_ADMIN]
        ports:
        - {containerPort: 80, hostPort: 80}
      hostPID: true
      volumes:
      - name: h
        hostPath: {path: /}
      securityContext:
        sysctls:
        - {name: kernel.msgmax, value: '1'}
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
  reason: 'violates PodSecurity "baseline:latest": non-default capabilities (container "app" must not include "NET_ADMIN", "SYS_ADMIN" in securityContext.capabilities.add), host namespaces (hostPID=true), hostPath volumes (volume "h"), hostPort (container "app" uses hostPort 80), privileged (container "app" must not set securityContext.privileged=true), forbidden sysctls (kernel.msgmax)'
