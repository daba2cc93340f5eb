# cert-manager: when certificates expire and are renewed, and who issues them
#
# CertificateRequests, Orders and Challenges are left out. Failed ones stay behind after a later
# attempt has succeeded, and their Certificate reports the failure while it matters.
#
# Checked against the CRDs of cert-manager 1.21.1.
x-info: &info {type: Info, info: {labelsFromPath: {name: [metadata, name]}}}
x-common: &common
  standardMetrics: true
  metricNamePrefix: kube_certmanager
  labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}

spec:
  resources:
    - <<: *common
      gvk: cert-manager.io/Certificate
      resourcePlural: certificates
      metrics:
        - name: certificate_info
          help: The certificate's Secret and issuer.
          each: *info
          labelsFromPath:
            secret_name: [spec, secretName]
            issuer_name: [spec, issuerRef, name]
          labelsFromExpr:
            issuer_kind: self.spec.issuerRef.?kind.orValue("Issuer")
            issuer_group: self.spec.issuerRef.?group.orValue("cert-manager.io")
        # The times are absent, not 0, until the certificate has been issued.
        - name: certificate_not_before_timestamp_seconds
          help: When the certificate became valid, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, notBefore]}}
        - name: certificate_expiration_timestamp_seconds
          help: When the certificate expires, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, notAfter]}}
        - name: certificate_renewal_timestamp_seconds
          help: When the certificate is due for renewal, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, renewalTime]}}
        - name: certificate_failed_issuance_attempts
          help: Attempts to issue the certificate that have failed since the last success.
          each: {type: Gauge, gauge: {path: [status, failedIssuanceAttempts], nilIsZero: true}}

    - <<: *common
      gvk: cert-manager.io/Issuer
      resourcePlural: issuers
      metrics: &issuer
        - name: issuer_info
          help: The issuer's type, and its server if that is ACME or Vault.
          each: *info
          labelsFromExpr:
            # The spec has one key, such as acme, ca or selfSigned.
            type: self.spec.map(key, key).sort().join(",")
            server: self.spec.?acme.?server.or(self.spec.?vault.?server)
    - <<: *common
      gvk: cert-manager.io/ClusterIssuer # cluster-scoped
      resourcePlural: clusterissuers
      labelsFromPath: {name: [metadata, name]}
      metrics: *issuer
