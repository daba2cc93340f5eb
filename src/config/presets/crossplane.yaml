# Crossplane: packages, their revisions and dependencies, XRDs and Compositions
#
# Managed and composite resources are in groups that differ from cluster to cluster. For their health,
# add `--category managed,composite,claim`, and grant the right to list and watch those groups.
#
# Checked against the CRDs of Crossplane 2.3.4.

# The three kinds of package share their families, and `customresource_kind` tells them apart.
x-package: &package
  standardMetrics: true
  metricNamePrefix: kube_crossplane_package
  labelsFromPath: {name: [metadata, name]}
  metrics:
    - name: info
      help: The image that the package asks for, and its newest revision, which need not be active.
      each:
        type: Info
        info:
          labelsFromPath:
            image: [spec, package]
            revision: [status, currentRevision]
            activation_policy: [spec, revisionActivationPolicy]

x-revision: &revision
  standardMetrics: true
  metricNamePrefix: kube_crossplane_package_revision
  labelsFromPath: {name: [metadata, name], package: [metadata, labels, pkg.crossplane.io/package]}
  metrics:
    - name: info
      help: The revision's image, and whether it should be Active or Inactive.
      each: {type: Info, info: {labelsFromPath: {image: [spec, image], desired_state: [spec, desiredState]}}}
    # Crossplane leaves out a count of zero.
    - name: dependencies
      help: The number of packages that the active revision depends on.
      where: &active self.spec.desiredState == "Active" && has(self.status)
      each: {type: Gauge, gauge: {path: [status, foundDependencies], nilIsZero: true}}
    - name: installed_dependencies
      help: The number of the active revision's dependencies that are installed.
      where: *active
      each: {type: Gauge, gauge: {path: [status, installedDependencies], nilIsZero: true}}
    - name: invalid_dependencies
      help: The number of the active revision's dependencies whose version does not suit it.
      where: *active
      each: {type: Gauge, gauge: {path: [status, invalidDependencies], nilIsZero: true}}

spec:
  resources:
    - {<<: *package, gvk: pkg.crossplane.io/Provider, resourcePlural: providers} # cluster-scoped
    - {<<: *package, gvk: pkg.crossplane.io/Configuration, resourcePlural: configurations} # cluster-scoped
    - {<<: *package, gvk: pkg.crossplane.io/Function, resourcePlural: functions} # cluster-scoped
    - {<<: *revision, gvk: pkg.crossplane.io/ProviderRevision, resourcePlural: providerrevisions} # cluster-scoped
    - {<<: *revision, gvk: pkg.crossplane.io/ConfigurationRevision, resourcePlural: configurationrevisions} # cluster-scoped
    - {<<: *revision, gvk: pkg.crossplane.io/FunctionRevision, resourcePlural: functionrevisions} # cluster-scoped

    - gvk: apiextensions.crossplane.io/CompositeResourceDefinition # cluster-scoped
      resourcePlural: compositeresourcedefinitions
      standardMetrics: true
      metricNamePrefix: kube_crossplane_xrd
      labelsFromPath: {name: [metadata, name]}
      metrics:
        - name: info
          help: The kind that the XRD defines, and the version of it that Compositions must refer to.
          labelsFromExpr:
            composite_version: self.spec.versions.filter(v, v.referenceable).map(v, v.name).join(",")
            # Crossplane 1 has no such field, and only what Crossplane 2 calls LegacyCluster.
            scope: self.spec.?scope.orValue("LegacyCluster")
          each:
            type: Info
            info:
              labelsFromPath:
                composite_group: [spec, group]
                composite_kind: [spec, names, kind]
                claim_kind: [spec, claimNames, kind]

    - gvk: apiextensions.crossplane.io/Composition # cluster-scoped
      resourcePlural: compositions
      standardMetrics: true
      metricNamePrefix: kube_crossplane_composition
      labelsFromPath: {name: [metadata, name]}
      metrics:
        - name: info
          help: The kind that the Composition is for, and its mode.
          labelsFromExpr:
            composite_group: self.spec.compositeTypeRef.apiVersion.split("/")[0]
            composite_version: self.spec.compositeTypeRef.apiVersion.split("/")[-1]
          each:
            type: Info
            info:
              labelsFromPath: {composite_kind: [spec, compositeTypeRef, kind], mode: [spec, mode]}
