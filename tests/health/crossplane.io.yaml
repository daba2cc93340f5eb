# Model-labelled objects, after Crossplane's API types.
expect: healthy
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-available}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Ready, status: 'True', reason: Available}
    - {type: Synced, status: 'True', reason: ReconcileSuccess}
---
expect: suspended ReconcilePaused
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-annotated, annotations: {crossplane.io/paused: 'true'}}
status:
  conditions:
    - {type: Ready, status: 'True', reason: Available}
---
expect: healthy
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-resumed, annotations: {crossplane.io/paused: 'false'}}
status:
  conditions:
    - {type: Ready, status: 'True', reason: Available}
---
expect: progressing NotObserved
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-new}
spec: {forProvider: {}}
---
expect: progressing Creating
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-only-synced}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'True', reason: ReconcileSuccess}
---
expect: degraded ReconcileError
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-no-credentials}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'False', reason: ReconcileError}
---
expect: degraded Unavailable
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: vpc-unavailable}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: Unavailable}
    - {type: Synced, status: 'True', reason: ReconcileSuccess}
---
expect: unknown
apiVersion: aws.crossplane.io/v1beta1
kind: ProviderConfig
metadata: {name: providerconfig-in-use}
status:
  users: 4
---
expect: unknown
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: composition-without-status}
---
expect: progressing NotObserved
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: compositeresourcedefinition-new}
---
expect: healthy
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: compositeresourcedefinition-established}
status:
  conditions:
    - {type: Established, status: 'True', reason: WatchingCompositeResource}
---
expect: suspended Inactive
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata: {name: managedresourcedefinition-inactive}
spec: {state: Inactive}
status:
  conditions:
    - {type: Established, status: 'False', reason: InactiveManagedResource}
---
expect: suspended Inactive
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata: {name: providerrevision-replaced}
spec: {desiredState: Inactive}
status:
  conditions:
    - {type: Healthy, status: 'True', reason: HealthyPackageRevision}
---
expect: degraded UnhealthyPackageRevision
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata: {name: providerrevision-crashing}
status:
  conditions:
    - {type: RevisionHealthy, status: 'True'}
    - {type: RuntimeHealthy, status: 'False', reason: UnhealthyPackageRevision}
---
expect: healthy
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-running}
status:
  conditions:
    - {type: Installed, status: 'True', reason: ActivePackageRevision}
    - {type: Healthy, status: 'True', reason: HealthyPackageRevision}
---
expect: degraded UnhealthyPackageRevision
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-unhealthy}
status:
  conditions:
    - {type: Installed, status: 'True'}
    - {type: Healthy, status: 'False', reason: UnhealthyPackageRevision}
---
expect: progressing UnpackingPackage
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-unpacking}
status:
  conditions:
    - {type: Installed, status: 'False', reason: UnpackingPackage, message: Waiting for unpack to complete}
    - {type: Healthy, status: 'True'}
---
expect: degraded UnpackingPackage
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-bad-tag}
status:
  conditions:
    - {type: Installed, status: 'False', reason: UnpackingPackage, message: cannot unpack package}
    - {type: Healthy, status: 'True'}
---
expect: suspended InactivePackageRevision
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-manual}
spec: {revisionActivationPolicy: Manual}
status:
  conditions:
    - {type: Installed, status: 'False', reason: InactivePackageRevision}
---
expect: progressing HealthUnknown
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-only-installed}
status:
  conditions:
    - {type: Installed, status: 'True', reason: ActivePackageRevision}
---
expect: degraded ScheduleInvalid
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: {name: cronoperation-bad-schedule}
status:
  conditions:
    - {type: Synced, status: 'True'}
    - {type: Scheduling, status: 'False', reason: ScheduleInvalid}
---
expect: healthy
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: {name: cronoperation-scheduling}
status:
  conditions:
    - {type: Synced, status: 'True'}
    - {type: Scheduling, status: 'True', reason: ScheduleActive}
---
expect: progressing Deploying
apiVersion: cloudfront.aws.crossplane.io/v1alpha1
kind: Distribution
metadata: {name: distribution-spreading}
spec: {forProvider: {distributionConfig: {enabled: true}}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: Unavailable}
    - {type: Synced, status: 'True'}
---
expect: suspended Disabled
apiVersion: cloudfront.aws.crossplane.io/v1alpha1
kind: Distribution
metadata: {name: distribution-off}
spec: {forProvider: {distributionConfig: {enabled: false}}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: Unavailable}
    - {type: Synced, status: 'True'}
---
expect: degraded UnpackingPackage
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {name: function-not-pulled}
status:
  conditions:
    - {type: Installed, status: 'False', reason: UnpackingPackage}
---
expect: progressing Creating
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: Subnet
metadata: {name: subnet-waiting-for-vpc}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'False', reason: ReconcileError,
       message: 'cannot resolve references: referenced field was empty (referenced resource may not yet be ready)'}
---
expect: degraded ReconcileError
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: Subnet
metadata: {name: subnet-without-vpc}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'False', reason: ReconcileError,
       message: 'cannot resolve references: no resources matched selector'}
