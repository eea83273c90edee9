# What generated policies do. `classic` holds `mutate` blocks, and `cel` holds expressions. NAME is the policy's name.
# An edit whose name starts with `fail` raises an error, at least for some objects.
# The sections in lower case are topics, and the others are kinds.
any:
  classic:
    trail: {patchStrategicMerge: {metadata: {annotations: {trail: "{{ request.object.metadata.annotations.trail || '' }}NAME."}}}}
    label: {patchStrategicMerge: {metadata: {labels: {NAME: seen}}}}
    team: {patchStrategicMerge: {metadata: {labels: {team: a}}}}
    team-if-absent: {patchStrategicMerge: {metadata: {labels: {+(team): b}}}}
    reads-team: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.metadata.labels.team || 'none' }}"}}}}
    untier: {patchesJson6902: [{op: remove, path: /metadata/labels/tier}]}
    fail-variable: {patchStrategicMerge: {metadata: {labels: {NAME: "{{ request.object.metadata.labels.tier }}"}}}}
    fail-test: {patchesJson6902: [{op: test, path: /metadata/labels/team, value: a}, {op: add, path: /metadata/labels/NAME, value: tested}]}
  cel:
    trail: "Object{metadata: Object.metadata{annotations: {'trail': string(object.metadata.?annotations.?trail.orValue('')) + 'NAME.'}}}"
    label: "Object{metadata: Object.metadata{labels: {'NAME': 'seen'}}}"
    team: "Object{metadata: Object.metadata{labels: {'team': 'a'}}}"
    reads-team: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.metadata.?labels.?team.orValue('none'))}}}"
    fail-variable: "Object{metadata: Object.metadata{labels: {'NAME': string(object.metadata.labels.tier)}}}"
    fail-path: "[JSONPatch{op: 'add', path: '/metadata/annotations/NAME', value: 'added'}]"
    fail-remove: "[JSONPatch{op: 'remove', path: '/metadata/labels/tier'}]"
Pod:
  classic:
    append-sidecar: {patchesJson6902: [{op: add, path: /spec/containers/-, value: {name: NAME, image: "envoy:1"}}]}
    merge-sidecar: {patchStrategicMerge: {spec: {containers: [{name: NAME, image: envoy}]}}}
    merge-init: {patchStrategicMerge: {spec: {initContainers: [{name: NAME-init, image: "busybox:1"}]}}}
    append-arg: {patchesJson6902: [{op: add, path: /spec/containers/0/args/-, value: --NAME}]}
    append-toleration: {patchesJson6902: [{op: add, path: /spec/tolerations/-, value: {key: NAME, operator: Exists}}]}
    replace-tolerations: {patchStrategicMerge: {spec: {tolerations: [{key: NAME, operator: Exists}]}}}
    merge-volume: {patchStrategicMerge: {spec: {volumes: [{name: NAME-config, configMap: {name: settings}}]}}}
    drop-mounts: {patchesJson6902: [{op: remove, path: /spec/containers/0/volumeMounts}]}
    drop-default: {patchesJson6902: [{op: remove, path: /spec/dnsPolicy}]}
    drop-resources: {patchesJson6902: [{op: replace, path: /spec/containers/0/resources, value: {}}]}
    pull-if-absent: {patchStrategicMerge: {spec: {containers: [{(name): "*", +(imagePullPolicy): Always}]}}}
    limits-if-absent: {patchStrategicMerge: {spec: {containers: [{(name): "*", resources: {limits: {+(memory): 256Mi}}}]}}}
    priority-class: {patchStrategicMerge: {spec: {priorityClassName: high}}}
    no-token: {patchStrategicMerge: {spec: {automountServiceAccountToken: false}}}
    reads-pull-policy: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.spec.containers[-1].imagePullPolicy || 'none' }}"}}}}
    reads-mounts: {patchStrategicMerge: {metadata: {annotations: {NAME: "n{{ length(request.object.spec.containers[].volumeMounts[]) }}"}}}}
    reads-priority: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.spec.priorityClassName || 'none' }}"}}}}
    prefix-registry:
      foreach:
      - list: request.object.spec.containers
        patchStrategicMerge: {spec: {containers: [{name: "{{ element.name }}", image: "NAME.example/{{ element.image }}"}]}}
    env-everywhere:
      foreach:
      - list: request.object.spec.containers
        patchStrategicMerge: {spec: {containers: [{name: "{{ element.name }}", env: [{name: NAME, value: "{{ element.name }}"}]}]}}
  cel:
    append-sidecar: "[JSONPatch{op: 'add', path: '/spec/containers/-', value: {'name': 'NAME', 'image': 'envoy:1'}}]"
    merge-sidecar: "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'NAME', image: 'envoy'}]}}"
    merge-init: "Object{spec: Object.spec{initContainers: [Object.spec.initContainers{name: 'NAME-init', image: 'busybox:1'}]}}"
    append-toleration: "[JSONPatch{op: 'add', path: '/spec/tolerations/-', value: {'key': 'NAME', 'operator': 'Exists'}}]"
    replace-tolerations: "[JSONPatch{op: 'add', path: '/spec/tolerations', value: [{'key': 'NAME', 'operator': 'Exists'}]}]"
    prefix-registry: "[JSONPatch{op: 'replace', path: '/spec/containers/0/image', value: 'NAME.example/' + object.spec.containers[0].image}]"
    drop-default: "[JSONPatch{op: 'remove', path: '/spec/containers/0/imagePullPolicy'}]"
    drop-mounts: "has(object.spec.containers[0].volumeMounts) ? [JSONPatch{op: 'remove', path: '/spec/containers/0/volumeMounts'}] : []"
    priority-class: "Object{spec: Object.spec{priorityClassName: 'high'}}"
    node-selector: "Object{spec: Object.spec{nodeSelector: {'NAME': 'yes'}}}"
    pull-always: "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, imagePullPolicy: 'Always'})}}"
    reads-tolerations: "Object{metadata: Object.metadata{annotations: {'NAME': has(object.spec.tolerations) ? string(size(object.spec.tolerations)) : 'none'}}}"
    reads-mounts: "Object{metadata: Object.metadata{annotations: {'NAME': string(size(object.spec.containers.filter(c, has(c.volumeMounts))))}}}"
    reads-pull-policy: "Object{metadata: Object.metadata{annotations: {'NAME': string(size(object.spec.containers.filter(c, has(c.imagePullPolicy))))}}}"
    reads-limits: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.spec.containers[0].?resources.?limits.?cpu.orValue('none'))}}}"
Deployment:
  classic:
    replicas-if-absent: {patchStrategicMerge: {spec: {+(replicas): 3}}}
    one-more-replica: {patchStrategicMerge: {spec: {replicas: "{{ add(request.object.spec.replicas, `1`) }}"}}}
    recreate: {patchStrategicMerge: {spec: {strategy: {type: Recreate}}}}
    drop-strategy: {patchesJson6902: [{op: remove, path: /spec/strategy}]}
    merge-sidecar: {patchStrategicMerge: {spec: {template: {spec: {containers: [{name: NAME, image: envoy}]}}}}}
  cel:
    one-more-replica: "[JSONPatch{op: 'replace', path: '/spec/replicas', value: object.spec.replicas + 1}]"
    recreate: "[JSONPatch{op: 'replace', path: '/spec/strategy', value: {'type': 'Recreate'}}]"
    append-sidecar: "[JSONPatch{op: 'add', path: '/spec/template/spec/containers/-', value: {'name': 'NAME', 'image': 'envoy'}}]"
    reads-strategy: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.spec.strategy.type)}}}"
ConfigMap:
  classic:
    grow: {patchStrategicMerge: {data: {mode: "{{ request.object.data.mode }}-NAME"}}}
    level-if-absent: {patchStrategicMerge: {data: {+(level): "9"}}}
    fail-move: {patchesJson6902: [{op: move, from: /data/level, path: /data/NAME}]}
  cel:
    grow: "[JSONPatch{op: 'replace', path: '/data/mode', value: object.data.mode + '-NAME'}]"
    fail-move: "[JSONPatch{op: 'move', from: '/data/level', path: '/data/NAME'}]"
Service:
  classic:
    append-port: {patchesJson6902: [{op: add, path: /spec/ports/-, value: {name: NAME, port: 9090}}]}
    type-if-absent: {patchStrategicMerge: {spec: {+(type): NodePort}}}
    affinity: {patchStrategicMerge: {spec: {sessionAffinity: ClientIP}}}
    reads-protocol: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.spec.ports[-1].protocol || 'none' }}"}}}}
  cel:
    append-port: "[JSONPatch{op: 'add', path: '/spec/ports/-', value: {'name': dyn('NAME'), 'port': dyn(9091)}}]"
    load-balancer: "Object{spec: Object.spec{type: 'LoadBalancer'}}"
    reads-type: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.spec.type)}}}"
Namespace:
  classic:
    drop-name-label: {patchesJson6902: [{op: remove, path: /metadata/labels/kubernetes.io~1metadata.name}]}
    env: {patchStrategicMerge: {metadata: {labels: {env: prod}}}}
  cel:
    env: "Object{metadata: Object.metadata{labels: {'env': 'prod'}}}"
    reads-name-label: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.metadata.labels['kubernetes.io/metadata.name'])}}}"
Widget:
  classic:
    append-tag: {patchesJson6902: [{op: add, path: /spec/tags/-, value: NAME}]}
    size-if-absent: {patchStrategicMerge: {spec: {+(size): 5}}}
    drop-size: {patchesJson6902: [{op: remove, path: /spec/size}]}
    add-engine: {patchesJson6902: [{op: add, path: /spec/engine, value: {}}]}
    reads-engine: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.spec.engine.mode || 'none' }}"}}}}
  cel:
    double-size: "[JSONPatch{op: 'replace', path: '/spec/size', value: object.spec.size * 2}]"
    add-engine: "[JSONPatch{op: 'add', path: '/spec/engine', value: {}}]"
    color: "Object{spec: Object.spec{color: 'NAME'}}"
    reads-engine: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.spec.?engine.?mode.orValue('none'))}}}"
# These change a Pod by what its controller gives it, or against that.
controlled:
  classic:
    selected-label: {patchStrategicMerge: {metadata: {labels: {app: NAME}}}}
    drop-selected-label: {patchesJson6902: [{op: remove, path: /metadata/labels/app}]}
    fail-name: {patchStrategicMerge: {metadata: {labels: {NAME: "{{ request.object.metadata.name }}"}}}}
    reads-name: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.metadata.name || 'none' }}"}}}}
    reads-request-name: {patchStrategicMerge: {metadata: {annotations: {NAME: "is-{{ request.name || 'none' }}"}}}}
    reads-prefix: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ truncate(request.object.metadata.generateName || 'none', `7`) }}"}}}}
    reads-owner: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.object.metadata.ownerReferences[0].kind || 'none' }}"}}}}
    reads-user: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ request.userInfo.username }} {{ join(',', request.userInfo.groups) }}"}}}}
    reads-account: {patchStrategicMerge: {metadata: {annotations: {NAME: "{{ serviceAccountNamespace }}/{{ serviceAccountName }}"}}}}
    reads-labels: {patchStrategicMerge: {metadata: {annotations: {NAME: "has {{ join(',', sort(keys(request.object.metadata.labels || `{}`))) }}"}}}}
    reads-metadata: {patchStrategicMerge: {metadata: {annotations: {NAME: "has {{ join(',', sort(keys(request.object.metadata))) }}"}}}}
    reads-hostname: {patchStrategicMerge: {spec: {containers: [{(name): "*", env: [{name: HOST, value: "{{ request.object.spec.hostname || 'none' }}"}]}]}}}
    reads-volumes: {patchStrategicMerge: {metadata: {annotations: {NAME: "has {{ join(',', request.object.spec.volumes[].persistentVolumeClaim.claimName || `[]`) }}"}}}}
    node-selector: {patchStrategicMerge: {spec: {nodeSelector: {kubernetes.io/arch: amd64}}}}
    node-affinity: {patchStrategicMerge: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: In, values: [linux]}]}]}}}}}}
    spread: {patchStrategicMerge: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: "{{ request.object.metadata.labels.app || 'none' }}"}}, matchLabelKeys: [team]}]}}}
    restart-never: {patchStrategicMerge: {spec: {restartPolicy: Never}}}
    deadline: {patchStrategicMerge: {spec: {+(activeDeadlineSeconds): 600}}}
    mount-claim: {patchStrategicMerge: {spec: {containers: [{(name): app, volumeMounts: [{name: data, mountPath: /NAME}]}]}}}
    prepend-init: {patchesJson6902: [{op: add, path: /spec/initContainers/0, value: {name: NAME, image: "envoy:1", restartPolicy: Always}}]}
    account: {patchStrategicMerge: {spec: {serviceAccountName: runner}}}
  cel:
    selected-label: "Object{metadata: Object.metadata{labels: {'app': 'NAME'}}}"
    fail-drop-selected-label: "[JSONPatch{op: 'remove', path: '/metadata/labels/app'}]"
    fail-name: "Object{metadata: Object.metadata{labels: {'NAME': string(object.metadata.name)}}}"
    reads-name: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.metadata.?name.orValue('none'))}}}"
    reads-request-name: "Object{metadata: Object.metadata{annotations: {'NAME': has(request.name) ? 'is-' + request.name : 'none'}}}"
    reads-prefix: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.metadata.?generateName.orValue('none')).split('-')[0]}}}"
    reads-owner: "Object{metadata: Object.metadata{annotations: {'NAME': has(object.metadata.ownerReferences) ? string(object.metadata.ownerReferences[0].kind) : 'none'}}}"
    reads-user: "Object{metadata: Object.metadata{annotations: {'NAME': request.userInfo.username + ' ' + request.userInfo.groups.join(',')}}}"
    reads-labels: "Object{metadata: Object.metadata{annotations: {'NAME': has(object.metadata.labels) ? string(size(object.metadata.labels)) : 'none'}}}"
    reads-hostname: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.spec.?hostname.orValue('none')) + '.' + string(object.spec.?subdomain.orValue('none'))}}}"
    reads-affinity: "Object{metadata: Object.metadata{annotations: {'NAME': string(has(object.spec.affinity))}}}"
    node-selector: "Object{spec: Object.spec{nodeSelector: {'kubernetes.io/arch': 'amd64'}}}"
    restart-never: "Object{spec: Object.spec{restartPolicy: 'Never'}}"
    deadline: "Object{spec: Object.spec{activeDeadlineSeconds: 600}}"
    longer-grace: "Object{spec: Object.spec{terminationGracePeriodSeconds: object.spec.terminationGracePeriodSeconds + 5}}"
    mirror: "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, image: 'mirror.example/' + c.image})}}"
    env: "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'app', env: [Object.spec.containers.env{name: 'BY', value: 'NAME'}]}]}}"
    account: "Object{spec: Object.spec{serviceAccountName: 'runner'}}"
# These cure or cause what Pod Security and the checks of checks.yaml refuse.
checked:
  classic:
    harden:
      patchStrategicMerge:
        spec:
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          containers: [{(name): "*", securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]
    non-root-if-absent: {patchStrategicMerge: {spec: {securityContext: {+(runAsNonRoot): true}}}}
    plain-sidecar: {patchStrategicMerge: {spec: {containers: [{name: NAME, image: "envoy:latest"}]}}}
    network-init: {patchStrategicMerge: {spec: {initContainers: [{name: NAME, image: "iptables:1", securityContext: {capabilities: {add: [NET_ADMIN]}}}]}}}
    host-logs: {patchStrategicMerge: {spec: {volumes: [{name: NAME, hostPath: {path: /var/log}}]}}}
    no-host: {patchStrategicMerge: {spec: {hostNetwork: false, hostPID: false}}}
    team: {patchStrategicMerge: {metadata: {labels: {+(team): a}}}}
    limits: {patchStrategicMerge: {spec: {containers: [{(name): "*", resources: {limits: {+(memory): 256Mi}}}]}}}
    pin-latest: {patchStrategicMerge: {spec: {containers: [{(image): "*:latest", image: "ghcr.io/acme/api:1"}]}}}
  cel:
    harden: >-
      Object{spec: Object.spec{securityContext: Object.spec.securityContext{runAsNonRoot: true,
      seccompProfile: Object.spec.securityContext.seccompProfile{type: 'RuntimeDefault'}},
      containers: object.spec.containers.map(c, Object.spec.containers{name: c.name,
      securityContext: Object.spec.containers.securityContext{allowPrivilegeEscalation: false}})}}
    root: "Object{spec: Object.spec{securityContext: Object.spec.securityContext{runAsUser: 0}}}"
    plain-sidecar: "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'NAME', image: 'envoy:latest'}]}}"
    host-logs: "Object{spec: Object.spec{volumes: [Object.spec.volumes{name: 'NAME', hostPath: Object.spec.volumes.hostPath{path: '/var/log'}}]}}"
    no-host: "Object{spec: Object.spec{hostNetwork: false, hostPID: false}}"
    team: "Object{metadata: Object.metadata{labels: {'team': 'a'}}}"
    limits: "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, resources: Object.spec.containers.resources{limits: {'memory': '256Mi'}}})}}"
    own-registry: "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, image: 'ghcr.io/acme/' + c.name + ':1'})}}"
# These fit every workload but a CronJob.
template:
  classic:
    selected-label: {patchStrategicMerge: {spec: {template: {metadata: {labels: {app: NAME}}}}}}
    label-and-selector: {patchStrategicMerge: {spec: {selector: {matchLabels: {NAME: seen}}, template: {metadata: {labels: {NAME: seen}}}}}}
    copies-kind: {patchStrategicMerge: {spec: {template: {metadata: {annotations: {NAME: "{{ request.object.spec.template.metadata.annotations.NAME || '' }}{{ request.object.kind }}."}}}}}}
    copies-owner: {patchStrategicMerge: {spec: {template: {metadata: {labels: {NAME: "{{ request.object.metadata.annotations.owner || 'none' }}"}}}}}}
    append-sidecar: {patchesJson6902: [{op: add, path: /spec/template/spec/containers/-, value: {name: NAME, image: "envoy:1"}}]}
    retag: {patchStrategicMerge: {spec: {template: {spec: {containers: [{name: app, image: "nginx:latest"}]}}}}}
    absent-priority: {patchesJson6902: [{op: add, path: /spec/template/spec/priorityClassName, value: absent}]}
  cel:
    selected-label: "[JSONPatch{op: 'add', path: '/spec/template/metadata/labels/app', value: 'NAME'}]"
    copies-kind: "[JSONPatch{op: 'add', path: '/spec/template/metadata/labels/NAME', value: request.kind.kind}]"
    append-sidecar: "[JSONPatch{op: 'add', path: '/spec/template/spec/containers/-', value: {'name': 'NAME', 'image': 'envoy'}}]"
    prefix-registry: "[JSONPatch{op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'NAME.example/' + object.spec.template.spec.containers[0].image}]"
    node-selector: "Object{spec: Object.spec{template: Object.spec.template{spec: Object.spec.template.spec{nodeSelector: {'kubernetes.io/os': 'linux'}}}}}"
    reads-annotations: "[JSONPatch{op: 'add', path: '/spec/template/metadata/labels/NAME', value: has(object.metadata.annotations) ? string(size(object.metadata.annotations)) : 'none'}]"
StatefulSet:
  classic:
    storage-class: {patchesJson6902: [{op: add, path: /spec/volumeClaimTemplates/0/spec/storageClassName, value: NAME}]}
    service: {patchStrategicMerge: {spec: {serviceName: NAME}}}
    ordinals: {patchStrategicMerge: {spec: {ordinals: {start: 5}}}}
  cel:
    service: "Object{spec: Object.spec{serviceName: 'NAME'}}"
    claim: "[JSONPatch{op: 'add', path: '/spec/volumeClaimTemplates', value: [{'metadata': dyn({'name': 'cache'}), 'spec': dyn({'accessModes': dyn(['ReadWriteOnce']), 'resources': dyn({'requests': {'storage': '1Gi'}})})}]}]"
Job:
  classic:
    indexed: {patchStrategicMerge: {spec: {completionMode: Indexed, completions: 1}}}
    expires: {patchStrategicMerge: {spec: {+(ttlSecondsAfterFinished): 60}}}
    reads-labels: {patchStrategicMerge: {spec: {template: {metadata: {annotations: {NAME: "has {{ join(',', sort(keys(request.object.metadata.labels || `{}`))) }}"}}}}}}
  cel:
    indexed: "Object{spec: Object.spec{completionMode: 'Indexed', completions: 1}}"
    restart-always: "[JSONPatch{op: 'replace', path: '/spec/template/spec/restartPolicy', value: 'Always'}]"
    reads-backoff: "[JSONPatch{op: 'add', path: '/spec/template/metadata/labels/NAME', value: string(object.spec.backoffLimit)}]"
CronJob:
  classic:
    job-label: {patchStrategicMerge: {spec: {jobTemplate: {metadata: {labels: {team: b}}}}}}
    append-sidecar: {patchesJson6902: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/-, value: {name: NAME, image: "envoy:1"}}]}
  cel:
    zone: "Object{spec: Object.spec{timeZone: 'Etc/UTC'}}"
    pod-label: "[JSONPatch{op: 'add', path: '/spec/jobTemplate/spec/template/metadata/labels/NAME', value: 'seen'}]"
PersistentVolumeClaim:
  classic:
    class-if-absent: {patchStrategicMerge: {spec: {+(storageClassName): NAME}}}
    fail-class: {patchStrategicMerge: {metadata: {labels: {NAME: "{{ request.object.spec.storageClassName }}"}}}}
    no-modes: {patchesJson6902: [{op: remove, path: /spec/accessModes}]}
  cel:
    reads-app: "Object{metadata: Object.metadata{annotations: {'NAME': string(object.metadata.labels.app)}}}"
    fail-class: "Object{metadata: Object.metadata{labels: {'NAME': string(object.spec.storageClassName)}}}"
