# Model-labelled objects, after the Grafana operator's controllers.
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaFolder
metadata: {name: taken, namespace: a}
status: {conditions: [{type: FolderUIDMismatch, status: "True", reason: FolderUIDInferred}]}
expectCause: itself
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {name: held-up, namespace: a}
spec: {folderRef: taken}
status: {conditions: [{type: NoMatchingFolder, status: "True", reason: FolderUIDInferred}]}
expectCause: GrafanaFolder/taken
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {name: no-folder, namespace: a}
spec: {folderRef: gone}
status: {conditions: [{type: NoMatchingFolder, status: "True", reason: NotFound}]}
expectCause: GrafanaFolder/gone
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {name: invalid, namespace: a}
spec: {folderRef: taken}
status: {conditions: [{type: InvalidSpec, status: "True", reason: InvalidModelResolution}]}
expectCause: itself
