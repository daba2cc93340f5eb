# Model-labelled objects, after OLM's API types.
expect: progressing NotObserved
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-new}
---
expect: progressing Resolving
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-resolving}
status:
  conditions:
    - {type: CatalogSourcesUnhealthy, status: 'False'}
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-current}
status:
  state: AtLatestKnown
  installedCSV: shop.v1
  conditions:
    - {type: CatalogSourcesUnhealthy, status: 'False'}
---
expect: degraded ConstraintsNotSatisfiable
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-unsatisfiable}
status:
  conditions:
    - {type: ResolutionFailed, status: 'True', reason: ConstraintsNotSatisfiable}
---
expect: suspended RequiresApproval
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-first-approval}
status:
  state: UpgradePending
  conditions:
    - {type: InstallPlanPending, status: 'True', reason: RequiresApproval}
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-held-back}
status:
  state: UpgradePending
  installedCSV: shop.v1
  conditions:
    - {type: InstallPlanPending, status: 'True', reason: RequiresApproval}
---
expect: progressing UpgradeAvailable
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-upgrade-found}
status:
  state: UpgradeAvailable
  installedCSV: shop.v1
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-plan-cleaned-up}
status:
  state: AtLatestKnown
  installedCSV: shop.v1
  conditions:
    - {type: InstallPlanMissing, status: 'True', reason: ReferencedInstallPlanNotFound}
---
expect: degraded ReferencedInstallPlanNotFound
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-plan-lost}
status:
  state: UpgradePending
  conditions:
    - {type: InstallPlanMissing, status: 'True', reason: ReferencedInstallPlanNotFound}
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: clusterserviceversion-installed}
status:
  phase: Succeeded
  reason: InstallSucceeded
---
expect: progressing AllRequirementsMet
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: clusterserviceversion-about-to-install}
status:
  phase: InstallReady
  reason: AllRequirementsMet
---
expect: degraded NoOperatorGroup
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: clusterserviceversion-no-group}
status:
  phase: Failed
  reason: NoOperatorGroup
---
expect: suspended RequiresApproval
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata: {name: installplan-unapproved}
status:
  phase: RequiresApproval
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata: {name: installplan-complete}
status:
  phase: Complete
  conditions:
    - {type: Installed, status: 'True'}
---
expect: degraded InstallComponentFailed
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata: {name: installplan-failed}
status:
  phase: Failed
  conditions:
    - {type: Installed, status: 'False', reason: InstallComponentFailed}
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: catalogsource-serving}
status:
  connectionState: {lastObservedState: READY}
---
expect: progressing Connecting
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: catalogsource-connecting}
status:
  connectionState: {lastObservedState: CONNECTING}
---
expect: degraded TransientFailure
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: catalogsource-down}
status:
  connectionState: {lastObservedState: TRANSIENT_FAILURE}
---
expect: degraded RegistryServerError
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: catalogsource-no-server}
status:
  reason: RegistryServerError
---
expect: healthy
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata: {name: operatorgroup-alone}
status:
  lastUpdated: '2025-02-03T04:05:06Z'
  namespaces: [shop]
---
expect: degraded MultipleOperatorGroupsFound
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata: {name: operatorgroup-one-of-two}
status:
  conditions:
    - {type: MultipleOperatorGroup, status: 'True', reason: MultipleOperatorGroupsFound}
---
expect: healthy
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-other-catalog-down}
spec: {source: main, sourceNamespace: olm}
status:
  state: AtLatestKnown
  installedCSV: shop.v1
  catalogHealth:
    - {catalogSourceRef: {name: main, namespace: olm}, healthy: true}
    - {catalogSourceRef: {name: extra, namespace: olm}, healthy: false}
  conditions:
    - {type: CatalogSourcesUnhealthy, status: 'True', reason: UnhealthyCatalogSourceFound}
---
expect: progressing UpgradePending
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-upgrading-beside-it}
spec: {source: main, sourceNamespace: olm}
status:
  state: UpgradePending
  catalogHealth:
    - {catalogSourceRef: {name: main, namespace: olm}, healthy: true}
    - {catalogSourceRef: {name: extra, namespace: olm}, healthy: false}
  conditions:
    - {type: CatalogSourcesUnhealthy, status: 'True', reason: UnhealthyCatalogSourceFound}
---
expect: degraded UnhealthyCatalogSourceFound
expectMessage: olm/main is down
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: subscription-own-catalog-down}
spec: {source: main, sourceNamespace: olm}
status:
  state: AtLatestKnown
  installedCSV: shop.v1
  catalogHealth:
    - {catalogSourceRef: {name: main, namespace: olm}, healthy: false}
    - {catalogSourceRef: {name: extra, namespace: olm}, healthy: true}
  conditions:
    - {type: CatalogSourcesUnhealthy, status: 'True', reason: UnhealthyCatalogSourceFound, message: olm/main is down}
---
expect: degraded InstallCheckFailed
expectMessage: the second timeout
expectSince: '2026-03-04T05:06:07Z'
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: clusterserviceversion-failed-again}
status:
  phase: Failed
  reason: InstallCheckFailed
  message: the second timeout
  lastTransitionTime: '2026-03-04T05:06:07Z'
  conditions:
    - {phase: Failed, reason: InstallCheckFailed, message: the first timeout, lastTransitionTime: '2026-01-01T00:00:00Z'}
---
expect: degraded TransientFailure
expectMessage: no connection to main.olm.svc:50051
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: catalogsource-refusing}
status:
  connectionState: {lastObservedState: TRANSIENT_FAILURE, address: 'main.olm.svc:50051'}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: clusterserviceversion-lost-its-crd}
status:
  phase: Pending
  reason: RequirementsNotMet
  conditions: [{phase: Succeeded}, {phase: Failed}, {phase: Pending, reason: RequirementsNotMet}]
expect: degraded RequirementsNotMet
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: clusterserviceversion-awaits-its-crd}
status:
  phase: Pending
  reason: RequirementsNotMet
  conditions: [{phase: Pending, reason: RequirementsUnknown}, {phase: Pending, reason: RequirementsNotMet}]
expect: progressing RequirementsNotMet
