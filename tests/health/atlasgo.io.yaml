# Model-labelled objects, after the Atlas operator's API types.
apiVersion: db.atlasgo.io/v1alpha1
kind: AtlasMigration
metadata: {name: one}
status: {conditions: [{type: Ready, status: "False", reason: Migrating}]}
expect: degraded Migrating
---
apiVersion: db.atlasgo.io/v1alpha1
kind: AtlasSchema
metadata: {name: one}
status: {conditions: [{type: Ready, status: "False", reason: GettingDevDB}]}
expect: progressing GettingDevDB
---
apiVersion: db.atlasgo.io/v1alpha1
kind: AtlasSchema
metadata: {name: one}
status: {conditions: [{type: Ready, status: "False", reason: ApprovalPending}]}
expect: suspended ApprovalPending
