source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve x509_decode(request.object.spec.ellipticCertificate).Subject at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: certificate should use rsa algorithm"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ x509_decode(request.object.spec.ellipticCertificate).Subject }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      ellipticCertificate: |
        -----BEGIN CERTIFICATE-----
        MIIBgzCCASmgAwIBAgIUeL5k4nLEcGPFkhKCtP6Fm4TSezwwCgYIKoZIzj0EAwIw
        FzEVMBMGA1UEAwwMZXhhbXBsZS50ZXN0MB4XDTI2MTIyNTEyMTE1NloXDTI3MDEy
        NDEyMTE1NlowFzEVMBMGA1UEAwwMZXhhbXBsZS50ZXN0MFkwEwYHKoZIzj0CAQYI
        KoZIzj0DAQcDQgAEExbgNYntzZh36Qzl7LjmYUZwZA2z7rLS17mdJMunDCyt3pQz
        Qzp5JM1hZB+OqtzraHdVjs0oRqnF2NmqQkpO+KNTMFEwHQYDVR0OBBYEFCBiW138
        ThjuNApffztj3rMgapgjMB8GA1UdIwQYMBaAFCBiW138ThjuNApffztj3rMgapgj
        MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIhAIkj2jVhzNStYNqo
        VYQrqRW8erV/HcbHkTP835oY2lqEAiBfgnJSghr4G7AxWcyUJguWUoT/I1PjsAit
        e5AU2ceIww==
        -----END CERTIFICATE-----
expect:
  outcome: failed
  reason: '`x509_decode` cannot read its text: it is damaged, or its key is not RSA'
