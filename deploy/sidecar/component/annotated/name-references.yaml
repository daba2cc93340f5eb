# The Service exists only at run time, so the Sidecar object bears its name in the
# build. A later namePrefix or nameSuffix then changes the name that the Role
# allows and the name that the exporter asks for alike.
nameReference:
  - group: cr-state-metrics.local
    kind: Sidecar
    fieldSpecs:
      - kind: Role
        path: rules/resourceNames
      - kind: Deployment
        path: spec/template/metadata/annotations/cr-state-metrics\/service-name
