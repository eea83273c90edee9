source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [blobs]}]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/result", value:
              [x509.decode(object.spec.certificate)].map(it, [it.Issuer.CommonName, it.Issuer.OrganizationalUnit, it.NotAfter,
                it.DNSNames, it.IPAddresses, it.IsCA, it.KeyUsage, it.ExtKeyUsage, it.PublicKey.E, it.MaxPathLen, dyn(has(it.Subject))])[0]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec:
      certificate: |
        -----BEGIN CERTIFICATE-----
        MIIDpTCCAw6gAwIBAgIUUrRupisrPhfMQgrvKOD6jhkDcnUwDQYJKoZIhvcNAQEL
        BQAwUjELMAkGA1UEBhMCU0UxEDAOBgNVBAoMB0V4YW1wbGUxDDAKBgNVBAsMA09u
        ZTEMMAoGA1UECwwDVHdvMRUwEwYDVQQDDAxleGFtcGxlLnRlc3QwHhcNMjYxMjI1
        MTIxMTU1WhcNMzYxMjIyMTIxMTU1WjBSMQswCQYDVQQGEwJTRTEQMA4GA1UECgwH
        RXhhbXBsZTEMMAoGA1UECwwDT25lMQwwCgYDVQQLDANUd28xFTATBgNVBAMMDGV4
        YW1wbGUudGVzdDCBnzANBgkqhkiG9w0BAQEFAAOBjQAwgYkCgYEAzW4F95tfyE7N
        Zq4FnpnnobO6mSynGqNag8ExmtCbknRnFAQG6YM9BciFWnVXFe/s+cJc6U7GAtGl
        +ImZOVkUQEXVh0J3A3wzDQIOxgqvpDbBUz4U5AKO4gbMkJkaCwJGClfynK0x+swb
        iXyOtdmVAX4/7wTnNgTl0/sQYXpzeNUCAwEAAaOCAXYwggFyMB0GA1UdDgQWBBTB
        n7mRpwpjd7tVo9iVYnJCpG/WojAfBgNVHSMEGDAWgBTBn7mRpwpjd7tVo9iVYnJC
        pG/WojAPBgNVHRMBAf8EBTADAQH/MEoGA1UdEQRDMEGCDGV4YW1wbGUudGVzdIcE
        wAACAYEQb3BzQGV4YW1wbGUudGVzdIYZc3BpZmZlOi8vZXhhbXBsZS50ZXN0L2Fw
        cDAOBgNVHQ8BAf8EBAMCAoQwIgYDVR0lBBswGQYIKwYBBQUHAwEGCCsGAQUFBwMC
        BgMqAwQwKAYDVR0fBCEwHzAdoBugGYYXaHR0cDovL2V4YW1wbGUudGVzdC9jcmww
        NAYIKwYBBQUHAQEEKDAmMCQGCCsGAQUFBzABhhhodHRwOi8vZXhhbXBsZS50ZXN0
        L29jc3AwKgYDVR0eBCMwIaARMA+CDS5leGFtcGxlLnRlc3ShDDAKhwjAAAIA////
        ADATBgNVHSAEDDAKMAgGBmeBDAECATANBgkqhkiG9w0BAQsFAAOBgQBPkSKChs6Q
        CQp4fwHF8oMoTU4ybLyBeX0CblwP47pngbeUmwI0f6b9BbNZtPSWngrFDYsn1Ata
        mzFlBqEzKCoqmBG3z5sffJEsqkW9R2Sv5AO+kIPTPtUAGrLAJazau1ThOKPu4Ve1
        VfVqs/pNlZppNPrgjujjOflVy234ghItaw==
        -----END CERTIFICATE-----
expect:
  outcome: mutated
  compare: subset
  object:
    result: ["example.test", ["One", "Two"], "2036-12-22T12:11:55Z", ["example.test"], ["192.0.2.1"], true, 33, [1, 2], 65537, -1, false]
