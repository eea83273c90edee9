source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to unmarshal patched resource: Object 'Kind' is missing in '{\"apiVersion\":\"v1\",\"metadata\":{\"labels\":{\"app\":\"web\",\"tier\":\"front\"},\"name\":\"web\",\"namespace\":\"shop\"},\"spec\":{\"containers\":[{\"image\":\"web:latest\",\"name\":\"app\",\"ports\":[{\"containerPort\":8080}],\"resources\":{\"limits\":{\"memory\":\"512Mi\"}}},{\"image\":\"envoy:1.30\",\"imagePullPolicy\":\"Never\",\"name\":\"proxy\"}],\"terminationGracePeriodSeconds\":45}}'"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchesJson6902: |
            - {op: remove, path: /kind}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
      labels: {app: web, tier: front}
    spec:
      terminationGracePeriodSeconds: 45
      containers:
      - name: app
        image: web:latest
        ports:
        - {containerPort: 8080}
        resources:
          limits: {memory: 512Mi}
      - {name: proxy, image: 'envoy:1.30', imagePullPolicy: Never}
expect:
  outcome: failed
  reason: the patch leaves the object without a `kind`
