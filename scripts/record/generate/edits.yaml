# What generated policies do. `classic` holds `mutate` blocks, and `cel` holds expressions. NAME is the policy's name.
# An edit whose name starts with `fail` raises an error, at least for some objects.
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
