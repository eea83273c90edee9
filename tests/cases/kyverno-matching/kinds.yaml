source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: rule-1
        match:
          any:
          - resources:
              kinds: [v1/Deployment]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-1: met}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [apps/v1/Deployment]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-2: met}
      - name: rule-3
        match:
          any:
          - resources:
              kinds: [apps/*/Deployment]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-3: met}
      - name: rule-4
        match:
          any:
          - resources:
              kinds: [Deploy*]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-4: met}
      - name: rule-5
        match:
          any:
          - resources:
              kinds: [v1beta1/Deployment]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-5: met}
      - name: rule-6
        match:
          any:
          - resources:
              kinds: [Deployment/scale]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-6: met}
      - name: rule-7
        match:
          any:
          - resources:
              kinds: ['*']
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-7: met}
      - name: rule-8
        match:
          any:
          - resources:
              kinds: ['*/*']
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-8: met}
      - name: rule-9
        match:
          any:
          - resources:
              kinds: [apps/Deployment]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-9: met}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'web:1'}
          - {name: proxy, image: 'envoy:1'}
expect:
  outcome: mutated
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        rule-1: met
        rule-2: met
        rule-3: met
        rule-4: met
        rule-7: met
        rule-8: met
      name: web
      namespace: shop
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - image: web:1
            name: app
          - image: envoy:1
            name: proxy
