source: written for this project
truth: recorded from Kyverno 1.19's CLI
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
                {{ parse_json(to_string(x509_decode(request.object.spec.certificate))) | to_string(@) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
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
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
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
    status:
      r1: "{\"AuthorityKeyId\":\"wZ+5kacKY3e7VaPYlWJyQqRv1qI=\",\"BasicConstraintsValid\":true,\"CRLDistributionPoints\":[\"http://example.test/crl\"],\"DNSNames\":[\"example.test\"],\"EmailAddresses\":[\"ops@example.test\"],\"ExcludedDNSDomains\":null,\"ExcludedEmailAddresses\":null,\"ExcludedIPRanges\":[{\"IP\":\"192.0.2.0\",\"Mask\":\"////AA==\"}],\"ExcludedURIDomains\":null,\"ExtKeyUsage\":[1,2],\"Extensions\":[{\"Critical\":false,\"Id\":[2,5,29,14],\"Value\":\"BBTBn7mRpwpjd7tVo9iVYnJCpG/Wog==\"},{\"Critical\":false,\"Id\":[2,5,29,35],\"Value\":\"MBaAFMGfuZGnCmN3u1Wj2JVickKkb9ai\"},{\"Critical\":true,\"Id\":[2,5,29,19],\"Value\":\"MAMBAf8=\"},{\"Critical\":false,\"Id\":[2,5,29,17],\"Value\":\"MEGCDGV4YW1wbGUudGVzdIcEwAACAYEQb3BzQGV4YW1wbGUudGVzdIYZc3BpZmZlOi8vZXhhbXBsZS50ZXN0L2FwcA==\"},{\"Critical\":true,\"Id\":[2,5,29,15],\"Value\":\"AwIChA==\"},{\"Critical\":false,\"Id\":[2,5,29,37],\"Value\":\"MBkGCCsGAQUFBwMBBggrBgEFBQcDAgYDKgME\"},{\"Critical\":false,\"Id\":[2,5,29,31],\"Value\":\"MB8wHaAboBmGF2h0dHA6Ly9leGFtcGxlLnRlc3QvY3Js\"},{\"Critical\":false,\"Id\":[1,3,6,1,5,5,7,1,1],\"Value\":\"MCYwJAYIKwYBBQUHMAGGGGh0dHA6Ly9leGFtcGxlLnRlc3Qvb2NzcA==\"},{\"Critical\":false,\"Id\":[2,5,29,30],\"Value\":\"MCGgETAPgg0uZXhhbXBsZS50ZXN0oQwwCocIwAACAP///wA=\"},{\"Critical\":false,\"Id\":[2,5,29,32],\"Value\":\"MAowCAYGZ4EMAQIB\"}],\"ExtraExtensions\":null,\"IPAddresses\":[\"192.0.2.1\"],\"InhibitAnyPolicy\":0,\"InhibitAnyPolicyZero\":false,\"InhibitPolicyMapping\":0,\"InhibitPolicyMappingZero\":false,\"IsCA\":true,\"Issuer\":{\"CommonName\":\"example.test\",\"Country\":[\"SE\"],\"ExtraNames\":null,\"Locality\":null,\"Names\":[{\"Type\":[2,5,4,6],\"Value\":\"SE\"},{\"Type\":[2,5,4,10],\"Value\":\"Example\"},{\"Type\":[2,5,4,11],\"Value\":\"One\"},{\"Type\":[2,5,4,11],\"Value\":\"Two\"},{\"Type\":[2,5,4,3],\"Value\":\"example.test\"}],\"Organization\":[\"Example\"],\"OrganizationalUnit\":[\"One\",\"Two\"],\"PostalCode\":null,\"Province\":null,\"SerialNumber\":\"\",\"StreetAddress\":null},\"IssuingCertificateURL\":null,\"KeyUsage\":33,\"MaxPathLen\":-1,\"MaxPathLenZero\":false,\"NotAfter\":\"2036-12-22T12:11:55Z\",\"NotBefore\":\"2026-12-25T12:11:55Z\",\"OCSPServer\":[\"http://example.test/ocsp\"],\"PermittedDNSDomains\":[\".example.test\"],\"PermittedDNSDomainsCritical\":false,\"PermittedEmailAddresses\":null,\"PermittedIPRanges\":null,\"PermittedURIDomains\":null,\"Policies\":[\"2.23.140.1.2.1\"],\"PolicyIdentifiers\":[[2,23,140,1,2,1]],\"PolicyMappings\":null,\"PublicKey\":{\"E\":65537,\"N\":\"144257696328147785576120919333044231719269755270962259200176183376035041794449091684278020254063963681417571942065862816472545235790617127790598040670368638410913982660351489866254169696625429359716676928309575739195317153891674424509642597763445915462696629839503934798031059646049917239462126676078685812949\"},\"PublicKeyAlgorithm\":1,\"Raw\":\"MIIDpTCCAw6gAwIBAgIUUrRupisrPhfMQgrvKOD6jhkDcnUwDQYJKoZIhvcNAQELBQAwUjELMAkGA1UEBhMCU0UxEDAOBgNVBAoMB0V4YW1wbGUxDDAKBgNVBAsMA09uZTEMMAoGA1UECwwDVHdvMRUwEwYDVQQDDAxleGFtcGxlLnRlc3QwHhcNMjYxMjI1MTIxMTU1WhcNMzYxMjIyMTIxMTU1WjBSMQswCQYDVQQGEwJTRTEQMA4GA1UECgwHRXhhbXBsZTEMMAoGA1UECwwDT25lMQwwCgYDVQQLDANUd28xFTATBgNVBAMMDGV4YW1wbGUudGVzdDCBnzANBgkqhkiG9w0BAQEFAAOBjQAwgYkCgYEAzW4F95tfyE7NZq4FnpnnobO6mSynGqNag8ExmtCbknRnFAQG6YM9BciFWnVXFe/s+cJc6U7GAtGl+ImZOVkUQEXVh0J3A3wzDQIOxgqvpDbBUz4U5AKO4gbMkJkaCwJGClfynK0x+swbiXyOtdmVAX4/7wTnNgTl0/sQYXpzeNUCAwEAAaOCAXYwggFyMB0GA1UdDgQWBBTBn7mRpwpjd7tVo9iVYnJCpG/WojAfBgNVHSMEGDAWgBTBn7mRpwpjd7tVo9iVYnJCpG/WojAPBgNVHRMBAf8EBTADAQH/MEoGA1UdEQRDMEGCDGV4YW1wbGUudGVzdIcEwAACAYEQb3BzQGV4YW1wbGUudGVzdIYZc3BpZmZlOi8vZXhhbXBsZS50ZXN0L2FwcDAOBgNVHQ8BAf8EBAMCAoQwIgYDVR0lBBswGQYIKwYBBQUHAwEGCCsGAQUFBwMCBgMqAwQwKAYDVR0fBCEwHzAdoBugGYYXaHR0cDovL2V4YW1wbGUudGVzdC9jcmwwNAYIKwYBBQUHAQEEKDAmMCQGCCsGAQUFBzABhhhodHRwOi8vZXhhbXBsZS50ZXN0L29jc3AwKgYDVR0eBCMwIaARMA+CDS5leGFtcGxlLnRlc3ShDDAKhwjAAAIA////ADATBgNVHSAEDDAKMAgGBmeBDAECATANBgkqhkiG9w0BAQsFAAOBgQBPkSKChs6QCQp4fwHF8oMoTU4ybLyBeX0CblwP47pngbeUmwI0f6b9BbNZtPSWngrFDYsn1AtamzFlBqEzKCoqmBG3z5sffJEsqkW9R2Sv5AO+kIPTPtUAGrLAJazau1ThOKPu4Ve1VfVqs/pNlZppNPrgjujjOflVy234ghItaw==\",\"RawIssuer\":\"MFIxCzAJBgNVBAYTAlNFMRAwDgYDVQQKDAdFeGFtcGxlMQwwCgYDVQQLDANPbmUxDDAKBgNVBAsMA1R3bzEVMBMGA1UEAwwMZXhhbXBsZS50ZXN0\",\"RawSubject\":\"MFIxCzAJBgNVBAYTAlNFMRAwDgYDVQQKDAdFeGFtcGxlMQwwCgYDVQQLDANPbmUxDDAKBgNVBAsMA1R3bzEVMBMGA1UEAwwMZXhhbXBsZS50ZXN0\",\"RawSubjectPublicKeyInfo\":\"MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDNbgX3m1/ITs1mrgWemeehs7qZLKcao1qDwTGa0JuSdGcUBAbpgz0FyIVadVcV7+z5wlzpTsYC0aX4iZk5WRRARdWHQncDfDMNAg7GCq+kNsFTPhTkAo7iBsyQmRoLAkYKV/KcrTH6zBuJfI612ZUBfj/vBOc2BOXT+xBhenN41QIDAQAB\",\"RawTBSCertificate\":\"MIIDDqADAgECAhRStG6mKys+F8xCCu8o4PqOGQNydTANBgkqhkiG9w0BAQsFADBSMQswCQYDVQQGEwJTRTEQMA4GA1UECgwHRXhhbXBsZTEMMAoGA1UECwwDT25lMQwwCgYDVQQLDANUd28xFTATBgNVBAMMDGV4YW1wbGUudGVzdDAeFw0yNjEyMjUxMjExNTVaFw0zNjEyMjIxMjExNTVaMFIxCzAJBgNVBAYTAlNFMRAwDgYDVQQKDAdFeGFtcGxlMQwwCgYDVQQLDANPbmUxDDAKBgNVBAsMA1R3bzEVMBMGA1UEAwwMZXhhbXBsZS50ZXN0MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDNbgX3m1/ITs1mrgWemeehs7qZLKcao1qDwTGa0JuSdGcUBAbpgz0FyIVadVcV7+z5wlzpTsYC0aX4iZk5WRRARdWHQncDfDMNAg7GCq+kNsFTPhTkAo7iBsyQmRoLAkYKV/KcrTH6zBuJfI612ZUBfj/vBOc2BOXT+xBhenN41QIDAQABo4IBdjCCAXIwHQYDVR0OBBYEFMGfuZGnCmN3u1Wj2JVickKkb9aiMB8GA1UdIwQYMBaAFMGfuZGnCmN3u1Wj2JVickKkb9aiMA8GA1UdEwEB/wQFMAMBAf8wSgYDVR0RBEMwQYIMZXhhbXBsZS50ZXN0hwTAAAIBgRBvcHNAZXhhbXBsZS50ZXN0hhlzcGlmZmU6Ly9leGFtcGxlLnRlc3QvYXBwMA4GA1UdDwEB/wQEAwIChDAiBgNVHSUEGzAZBggrBgEFBQcDAQYIKwYBBQUHAwIGAyoDBDAoBgNVHR8EITAfMB2gG6AZhhdodHRwOi8vZXhhbXBsZS50ZXN0L2NybDA0BggrBgEFBQcBAQQoMCYwJAYIKwYBBQUHMAGGGGh0dHA6Ly9leGFtcGxlLnRlc3Qvb2NzcDAqBgNVHR4EIzAhoBEwD4INLmV4YW1wbGUudGVzdKEMMAqHCMAAAgD///8AMBMGA1UdIAQMMAowCAYGZ4EMAQIB\",\"RequireExplicitPolicy\":0,\"RequireExplicitPolicyZero\":false,\"SerialNumber\":4.721610162389971e+47,\"Signature\":\"T5EigobOkAkKeH8BxfKDKE1OMmy8gXl9Am5cD+O6Z4G3lJsCNH+m/QWzWbT0lp4KxQ2LJ9QLWpsxZQahMygqKpgRt8+bH3yRLKpFvUdkr+QDvpCD0z7VABqywCWs2rtU4Tij7uFXtVX1arP6TZWaaTT64I7o4zn5Vctt+IISLWs=\",\"SignatureAlgorithm\":4,\"Subject\":{\"CommonName\":\"example.test\",\"Country\":[\"SE\"],\"ExtraNames\":null,\"Locality\":null,\"Names\":[{\"Type\":[2,5,4,6],\"Value\":\"SE\"},{\"Type\":[2,5,4,10],\"Value\":\"Example\"},{\"Type\":[2,5,4,11],\"Value\":\"One\"},{\"Type\":[2,5,4,11],\"Value\":\"Two\"},{\"Type\":[2,5,4,3],\"Value\":\"example.test\"}],\"Organization\":[\"Example\"],\"OrganizationalUnit\":[\"One\",\"Two\"],\"PostalCode\":null,\"Province\":null,\"SerialNumber\":\"\",\"StreetAddress\":null},\"SubjectKeyId\":\"wZ+5kacKY3e7VaPYlWJyQqRv1qI=\",\"URIs\":[{\"ForceQuery\":false,\"Fragment\":\"\",\"Host\":\"example.test\",\"OmitHost\":false,\"Opaque\":\"\",\"Path\":\"/app\",\"RawFragment\":\"\",\"RawPath\":\"\",\"RawQuery\":\"\",\"Scheme\":\"spiffe\",\"User\":null}],\"UnhandledCriticalExtensions\":null,\"UnknownExtKeyUsage\":[[1,2,3,4]],\"Version\":3}"
