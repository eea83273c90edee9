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
                {{ to_string(x509_decode(request.object.spec.signingRequest)) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      signingRequest: |
        -----BEGIN CERTIFICATE REQUEST-----
        MIIBgDCB6gIBADAXMRUwEwYDVQQDDAxleGFtcGxlLnRlc3QwgZ8wDQYJKoZIhvcN
        AQEBBQADgY0AMIGJAoGBAM1uBfebX8hOzWauBZ6Z56GzupkspxqjWoPBMZrQm5J0
        ZxQEBumDPQXIhVp1VxXv7PnCXOlOxgLRpfiJmTlZFEBF1YdCdwN8Mw0CDsYKr6Q2
        wVM+FOQCjuIGzJCZGgsCRgpX8pytMfrMG4l8jrXZlQF+P+8E5zYE5dP7EGF6c3jV
        AgMBAAGgKjAoBgkqhkiG9w0BCQ4xGzAZMBcGA1UdEQQQMA6CDGV4YW1wbGUudGVz
        dDANBgkqhkiG9w0BAQsFAAOBgQCdoW6XTLnmiIIc0g9XEKbWAgJJlHxiEPePzDEx
        EnXvjkeT5/tUD5oT0v/pIMDqQCbGz00aQ4+AHbq5xqxXC33N+AwDh1wO5oHkbIxR
        cYiltaqVtFj0C5Od0FeUQjzWND5Lr0ooizvLD4ysep3G7GaCCz+278pXAlj3o0+W
        fCv2+g==
        -----END CERTIFICATE REQUEST-----
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      signingRequest: |
        -----BEGIN CERTIFICATE REQUEST-----
        MIIBgDCB6gIBADAXMRUwEwYDVQQDDAxleGFtcGxlLnRlc3QwgZ8wDQYJKoZIhvcN
        AQEBBQADgY0AMIGJAoGBAM1uBfebX8hOzWauBZ6Z56GzupkspxqjWoPBMZrQm5J0
        ZxQEBumDPQXIhVp1VxXv7PnCXOlOxgLRpfiJmTlZFEBF1YdCdwN8Mw0CDsYKr6Q2
        wVM+FOQCjuIGzJCZGgsCRgpX8pytMfrMG4l8jrXZlQF+P+8E5zYE5dP7EGF6c3jV
        AgMBAAGgKjAoBgkqhkiG9w0BCQ4xGzAZMBcGA1UdEQQQMA6CDGV4YW1wbGUudGVz
        dDANBgkqhkiG9w0BAQsFAAOBgQCdoW6XTLnmiIIc0g9XEKbWAgJJlHxiEPePzDEx
        EnXvjkeT5/tUD5oT0v/pIMDqQCbGz00aQ4+AHbq5xqxXC33N+AwDh1wO5oHkbIxR
        cYiltaqVtFj0C5Od0FeUQjzWND5Lr0ooizvLD4ysep3G7GaCCz+278pXAlj3o0+W
        fCv2+g==
        -----END CERTIFICATE REQUEST-----
    status:
      r1: "{\"Attributes\":[{\"Type\":[1,2,840,113549,1,9,14],\"Value\":[[{\"Type\":[2,5,29,17],\"Value\":\"MA6CDGV4YW1wbGUudGVzdA==\"}]]}],\"DNSNames\":[\"example.test\"],\"EmailAddresses\":null,\"Extensions\":[{\"Critical\":false,\"Id\":[2,5,29,17],\"Value\":\"MA6CDGV4YW1wbGUudGVzdA==\"}],\"ExtraExtensions\":null,\"IPAddresses\":null,\"PublicKey\":{\"E\":65537,\"N\":\"144257696328147785576120919333044231719269755270962259200176183376035041794449091684278020254063963681417571942065862816472545235790617127790598040670368638410913982660351489866254169696625429359716676928309575739195317153891674424509642597763445915462696629839503934798031059646049917239462126676078685812949\"},\"PublicKeyAlgorithm\":1,\"Raw\":\"MIIBgDCB6gIBADAXMRUwEwYDVQQDDAxleGFtcGxlLnRlc3QwgZ8wDQYJKoZIhvcNAQEBBQADgY0AMIGJAoGBAM1uBfebX8hOzWauBZ6Z56GzupkspxqjWoPBMZrQm5J0ZxQEBumDPQXIhVp1VxXv7PnCXOlOxgLRpfiJmTlZFEBF1YdCdwN8Mw0CDsYKr6Q2wVM+FOQCjuIGzJCZGgsCRgpX8pytMfrMG4l8jrXZlQF+P+8E5zYE5dP7EGF6c3jVAgMBAAGgKjAoBgkqhkiG9w0BCQ4xGzAZMBcGA1UdEQQQMA6CDGV4YW1wbGUudGVzdDANBgkqhkiG9w0BAQsFAAOBgQCdoW6XTLnmiIIc0g9XEKbWAgJJlHxiEPePzDExEnXvjkeT5/tUD5oT0v/pIMDqQCbGz00aQ4+AHbq5xqxXC33N+AwDh1wO5oHkbIxRcYiltaqVtFj0C5Od0FeUQjzWND5Lr0ooizvLD4ysep3G7GaCCz+278pXAlj3o0+WfCv2+g==\",\"RawSubject\":\"MBcxFTATBgNVBAMMDGV4YW1wbGUudGVzdA==\",\"RawSubjectPublicKeyInfo\":\"MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDNbgX3m1/ITs1mrgWemeehs7qZLKcao1qDwTGa0JuSdGcUBAbpgz0FyIVadVcV7+z5wlzpTsYC0aX4iZk5WRRARdWHQncDfDMNAg7GCq+kNsFTPhTkAo7iBsyQmRoLAkYKV/KcrTH6zBuJfI612ZUBfj/vBOc2BOXT+xBhenN41QIDAQAB\",\"RawTBSCertificateRequest\":\"MIHqAgEAMBcxFTATBgNVBAMMDGV4YW1wbGUudGVzdDCBnzANBgkqhkiG9w0BAQEFAAOBjQAwgYkCgYEAzW4F95tfyE7NZq4FnpnnobO6mSynGqNag8ExmtCbknRnFAQG6YM9BciFWnVXFe/s+cJc6U7GAtGl+ImZOVkUQEXVh0J3A3wzDQIOxgqvpDbBUz4U5AKO4gbMkJkaCwJGClfynK0x+swbiXyOtdmVAX4/7wTnNgTl0/sQYXpzeNUCAwEAAaAqMCgGCSqGSIb3DQEJDjEbMBkwFwYDVR0RBBAwDoIMZXhhbXBsZS50ZXN0\",\"Signature\":\"naFul0y55oiCHNIPVxCm1gICSZR8YhD3j8wxMRJ1745Hk+f7VA+aE9L/6SDA6kAmxs9NGkOPgB26ucasVwt9zfgMA4dcDuaB5GyMUXGIpbWqlbRY9AuTndBXlEI81jQ+S69KKIs7yw+MrHqdxuxmggs/tu/KVwJY96NPlnwr9vo=\",\"SignatureAlgorithm\":4,\"Subject\":{\"CommonName\":\"example.test\",\"Country\":null,\"ExtraNames\":null,\"Locality\":null,\"Names\":[{\"Type\":[2,5,4,3],\"Value\":\"example.test\"}],\"Organization\":null,\"OrganizationalUnit\":null,\"PostalCode\":null,\"Province\":null,\"SerialNumber\":\"\",\"StreetAddress\":null},\"URIs\":null,\"Version\":0}"
