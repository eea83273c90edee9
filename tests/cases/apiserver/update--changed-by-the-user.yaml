source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: |-
  422: Pod "sample" is invalid: spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)
  @@ -64,7 +64,7 @@
     "SELinuxChangePolicy": null
    },
    "ImagePullSecrets": null,
  - "Hostname": "",
  + "Hostname": "other",
    "Subdomain": "",
    "SetHostnameAsFQDN": null,
    "Affinity": null,
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      hostname: other
  request:
    operation: UPDATE
    oldObject: |
      apiVersion: v1
      kind: Pod
      metadata: {name: sample}
      spec:
        containers:
        - {name: app, image: 'nginx:1.27'}
    defaults: true
expect:
  findings:
  - immutable
