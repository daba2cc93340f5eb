# Model-labelled objects, after OLM's controllers.
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: main, namespace: olm}
status: {connectionState: {lastObservedState: READY}}
---
# A catalog is down, for its own subscribers and for those of others.
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: extra, namespace: olm}
status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}
expectCause: itself
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: own, namespace: a}
spec: {source: extra, sourceNamespace: olm}
status:
  conditions:
    - {type: CatalogSourcesUnhealthy, status: "True", reason: UnhealthyCatalogSourceFound}
expectCause: CatalogSource/extra
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: other, namespace: b}
spec: {source: main, sourceNamespace: olm}
status:
  catalogHealth:
    - {catalogSourceRef: {name: main, namespace: olm}, healthy: true}
    - {catalogSourceRef: {name: extra, namespace: olm}, healthy: true}
  conditions:
    - type: ResolutionFailed
      status: "True"
      reason: ErrorPreventedResolution
      message: "error using catalogsource olm/extra: no answer"
expectCause: CatalogSource/extra
---
# A wrong channel has nothing to do with that.
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: typo, namespace: c}
spec: {source: main, sourceNamespace: olm}
status:
  catalogHealth:
    - {catalogSourceRef: {name: main, namespace: olm}, healthy: true}
    - {catalogSourceRef: {name: extra, namespace: olm}, healthy: true}
  conditions:
    - {type: ResolutionFailed, status: "True", reason: ConstraintsNotSatisfiable, message: no such channel}
expectCause: itself
---
# A plan fails.
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata: {name: plan, namespace: d}
status: {phase: Failed}
expectCause: itself
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: planned, namespace: d}
spec: {source: main, sourceNamespace: olm}
status:
  state: UpgradePending
  installPlanRef: {name: plan, namespace: d}
  conditions:
    - {type: InstallPlanFailed, status: "True", reason: InstallComponentFailed}
expectCause: InstallPlan/plan
---
# An operator fails, and so do its copies, but not a second installation.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: shop.v1, namespace: operators}
status: {phase: Failed, reason: InstallCheckFailed}
expectCause: itself
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: shop.v1, namespace: e, labels: {olm.copiedFrom: operators}}
status: {phase: Failed, reason: Copied}
expectCause: ClusterServiceVersion/shop.v1
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: shop.v1, namespace: f}
status: {phase: Failed, reason: NoOperatorGroup}
expectCause: itself
