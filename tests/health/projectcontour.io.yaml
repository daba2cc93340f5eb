# Model-labelled objects, after Contour's API types.
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: new}
status: {currentStatus: NotReconciled, description: Waiting for controller}
expect: progressing NotObserved
