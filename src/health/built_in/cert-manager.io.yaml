# cert-manager (cert-manager.io/v1, acme.cert-manager.io/v1) and trust-manager (v1alpha1).
# Source: API types and controllers of cert-manager 2d0d7f7f7 and trust-manager 01d846de7b.
spec:
  resources:
    - gvk: cert-manager.io/Certificate
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: cert-manager.io/CertificateRequest, health: *new}
    - {gvk: cert-manager.io/Issuer, health: *new}
    - {gvk: cert-manager.io/ClusterIssuer, health: *new}
    - {gvk: trust.cert-manager.io/Bundle, health: *new}

    # While it is being issued, Ready is false with a reason that sounds like a fault, such as DoesNotExist.
    # It is one only once an attempt has failed or the certificate has expired.
    - gvk: cert-manager.io/Certificate
      health:
        progressing: |
          !has(self.status.lastFailureTime)
          && self.status.conditions.exists(c, c.type == "Issuing" && c.status == "True")
          && !self.status.conditions.exists(c, c.?reason.orValue("") == "Expired")
        reason: '"Issuing"'
        message: self.status.conditions.filter(c, c.type == "Issuing")[0].message

    # When an edit that could not be issued is taken back, nothing is issued, so its failure stays in the status.
    - gvk: cert-manager.io/Certificate
      health:
        healthy: |
          timestamp(self.status.lastFailureTime) < timestamp(self.status.renewalTime)
          && self.status.conditions.exists(c,
            c.type == "Ready" && c.status == "True" && c.?observedGeneration.orValue(0) == self.metadata.generation)
          && self.status.conditions.exists(c, c.type == "Issuing" && c.status == "False"
            && has(c.observedGeneration) && c.observedGeneration < self.metadata.generation)

    # After a failed renewal it stays Ready until it expires. Success clears lastFailureTime.
    - gvk: cert-manager.io/Certificate
      health:
        degraded: has(self.status.lastFailureTime)
        reason: |
          self.status.conditions.exists(c, c.?reason.orValue("") == "Expired") ? "Expired" : "IssuingFailed"
        message: self.status.conditions.filter(c, c.type == "Issuing" && c.status == "False")[0].message
        since: self.status.lastFailureTime

    # Approval comes before signing.
    - gvk: cert-manager.io/CertificateRequest
      health:
        progressing: self.status.conditions.all(c, c.type == "Approved")
        reason: '"Pending"'

    - gvk: acme.cert-manager.io/Order
      health: &no-state
        progressing: self.status.?state.orValue("") == ""
        reason: '"NotObserved"'
    - {gvk: acme.cert-manager.io/Challenge, health: *no-state}

    # In ACME, `ready` means ready to be finalized. The good end is `valid`.
    - gvk: acme.cert-manager.io/Order
      health:
        progressing: self.status.state == "ready"
        reason: '"Finalizing"'

    # A solver that fails, as without access to the DNS zone, tries for ever and leaves only its error in `reason`.
    - gvk: acme.cert-manager.io/Challenge
      health:
        degraded: self.status.state == "pending" && !self.status.?presented.orValue(false) && self.status.reason != ""
        reason: '"PresentError"'
        message: self.status.reason

    - gvk: cert-manager.io/Certificate
      links:
        - &issuer {dependsOn: self.spec.issuerRef, kind: Issuer, group: cert-manager.io}
        # While it is Ready its Secret is good, even if a renewal fails.
        - provides: self.spec.secretName
          kind: Secret
          group: ""
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "Ready" && c.status == "True")'
    - gvk: cert-manager.io/CertificateRequest
      links:
        - dependsOn: self.spec.issuerRef
          kind: Issuer
          group: cert-manager.io
          where: |
            !self.status.?conditions.orValue([]).exists(c, c.type in ["Denied", "InvalidRequest"] && c.status == "True")
    - {gvk: acme.cert-manager.io/*, links: [*issuer]}
    # A ClusterIssuer's Secret is in a namespace that only the controller's flags tell.
    - gvk: cert-manager.io/Issuer
      links:
        - {dependsOn: self.spec.ca.secretName, kind: Secret, group: ""}
