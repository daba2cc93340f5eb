---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: metricsets.cr-state-metrics.local
spec:
  group: cr-state-metrics.local
  names:
    kind: MetricSet
    plural: metricsets
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    - jsonPath: .status.warnings[0]
      name: Warning
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Metrics of the custom resources in this namespace, served by cr-state-metrics.
        properties:
          spec:
            description: The same as the spec of a config file.
            properties:
              namespaces:
                description: The namespaces to watch. A MetricSet always has only its own.
                items:
                  type: string
                type: array
              resources:
                description: The kinds, and their metrics.
                items:
                  properties:
                    category:
                      description: The kinds of a category, in place of groupVersionKind.
                      type: string
                    commonLabels:
                      additionalProperties:
                        type: string
                      description: Labels with constant values.
                      type: object
                    errorLogV:
                      description: Above 0, values that cannot be converted are logged at debug level.
                      type: integer
                    excludeGvk:
                      description: Kinds to take away from a pattern or category.
                      items:
                        type: string
                      type: array
                    fieldSelector:
                      description: Keeps the objects with these fields.
                      type: string
                    groupVersionKind:
                      description: The kind.
                      properties:
                        group:
                          description: The API group.
                          type: string
                        kind:
                          description: The kind, or all of the group if it is absent.
                          type: string
                        version:
                          description: The version, or all if it is absent.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    gvk:
                      description: The kinds, such as shop.example.com/Cart, in place of groupVersionKind.
                      type: string
                    health:
                      description: >-
                        A rule for health, in CEL. The first that is true decides. It has no effect in
                        a MetricSet.
                      properties:
                        degraded:
                          description: Whether it has failed.
                          type: string
                        healthy:
                          description: Whether it is as its owner asked.
                          type: string
                        message:
                          description: A sentence that says why.
                          type: string
                        progressing:
                          description: Whether it is on its way.
                          type: string
                        reason:
                          description: One word that says why.
                          type: string
                        since:
                          description: The time since which it has been so.
                          type: string
                        suspended:
                          description: Whether the object was paused on purpose.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    labelSelector:
                      description: Keeps the objects with these labels.
                      type: string
                    labelsFromExpr:
                      additionalProperties:
                        type: string
                      description: Labels, each with a CEL expression.
                      type: object
                    labelsFromPath:
                      additionalProperties:
                        items:
                          x-kubernetes-int-or-string: true
                        type: array
                      description: Labels, each with the path of its value.
                      type: object
                    links:
                      description: How the objects refer to others, in CEL. It has no effect in a MetricSet.
                      items:
                        properties:
                          dependsOn:
                            description: What an object needs.
                            type: string
                          group:
                            description: The group of a reference that gives none.
                            type: string
                          kind:
                            description: The kind of a reference that gives none.
                            type: string
                          madeBy:
                            description: What made it.
                            type: string
                          manages:
                            description: What it makes and waits for.
                            type: string
                          provides:
                            description: What it stands in for, such as a Secret.
                            type: string
                          reasons:
                            description: The reasons for which the link counts.
                            items:
                              type: string
                            type: array
                          runOf:
                            description: The schedule that it is a run of.
                            type: string
                          where:
                            description: Whether the link counts.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    metricNamePrefix:
                      description: What each name starts with. By default kube_customresource.
                      type: string
                    metrics:
                      description: The metrics of each object.
                      items:
                        properties:
                          aggregate:
                            description: One series for each distinct value of some labels, in place of the samples.
                            properties:
                              by:
                                description: The labels to keep.
                                items:
                                  type: string
                                type: array
                              op:
                                description: count, sum, min or max.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          commonLabels:
                            additionalProperties:
                              type: string
                            description: Labels with constant values.
                            type: object
                          each:
                            description: How the samples are made.
                            properties:
                              counter:
                                description: The same, exposed as a counter.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelFromKey:
                                    description: The label for the keys of a map.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  nilIsZero:
                                    description: Whether an absent value gives 0.
                                    type: boolean
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                  valueFrom:
                                    description: The path from an element to its value.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              gauge:
                                description: A number for each element.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelFromKey:
                                    description: The label for the keys of a map.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  nilIsZero:
                                    description: Whether an absent value gives 0.
                                    type: boolean
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                  valueFrom:
                                    description: The path from an element to its value.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              info:
                                description: The value 1 for each element, with its labels.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelFromKey:
                                    description: The label for the keys of a map.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              stateSet:
                                description: A series for each state, of which the current one is 1.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelName:
                                    description: The label that holds the state.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  list:
                                    description: The states. Put True, False and numbers in quotes.
                                    items:
                                      type: string
                                    type: array
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                  valueFrom:
                                    description: The path from an element to its value.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type:
                                description: Gauge, Counter, Info or StateSet, with the block of that name.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          errorLogV:
                            description: Above 0, values that cannot be converted are logged at debug level.
                            type: integer
                          help:
                            description: The help text.
                            type: string
                          labelsFromExpr:
                            additionalProperties:
                              type: string
                            description: Labels, each with a CEL expression.
                            type: object
                          labelsFromPath:
                            additionalProperties:
                              items:
                                x-kubernetes-int-or-string: true
                              type: array
                            description: Labels, each with the path of its value.
                            type: object
                          name:
                            description: The name, after the prefix and `_`.
                            type: string
                          where:
                            description: A CEL expression. Only the objects for which it is true are kept.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    namespaces:
                      description: The namespaces to watch. A MetricSet always has only its own.
                      items:
                        type: string
                      type: array
                    resourcePlural:
                      description: The plural, for commands that have no cluster to ask.
                      type: string
                    standardMetrics:
                      description: true, false, full or summary. It has no effect in a MetricSet.
                      x-kubernetes-preserve-unknown-fields: true
                    where:
                      description: A CEL expression. Only the objects for which it is true are kept.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            description: What the exporter has made of the spec.
            properties:
              conditions:
                description: Ready, whose message has the error and its path.
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    observedGeneration:
                      format: int64
                      type: integer
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  type: object
                type: array
              lastGoodSpec:
                description: While the spec is bad, the one in use, as JSON.
                type: string
              observedGeneration:
                description: The generation that this is about.
                format: int64
                type: integer
              warnings:
                description: What is valid but hardly meant, and what is left out.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clustermetricsets.cr-state-metrics.local
spec:
  group: cr-state-metrics.local
  names:
    kind: ClusterMetricSet
    plural: clustermetricsets
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    - jsonPath: .status.warnings[0]
      name: Warning
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Part of the config of cr-state-metrics, which is trusted as its files are.
        properties:
          spec:
            description: The same as the spec of a config file.
            properties:
              namespaces:
                description: The namespaces to watch. A MetricSet always has only its own.
                items:
                  type: string
                type: array
              resources:
                description: The kinds, and their metrics.
                items:
                  properties:
                    category:
                      description: The kinds of a category, in place of groupVersionKind.
                      type: string
                    commonLabels:
                      additionalProperties:
                        type: string
                      description: Labels with constant values.
                      type: object
                    errorLogV:
                      description: Above 0, values that cannot be converted are logged at debug level.
                      type: integer
                    excludeGvk:
                      description: Kinds to take away from a pattern or category.
                      items:
                        type: string
                      type: array
                    fieldSelector:
                      description: Keeps the objects with these fields.
                      type: string
                    groupVersionKind:
                      description: The kind.
                      properties:
                        group:
                          description: The API group.
                          type: string
                        kind:
                          description: The kind, or all of the group if it is absent.
                          type: string
                        version:
                          description: The version, or all if it is absent.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    gvk:
                      description: The kinds, such as shop.example.com/Cart, in place of groupVersionKind.
                      type: string
                    health:
                      description: >-
                        A rule for health, in CEL. The first that is true decides. It has no effect in
                        a MetricSet.
                      properties:
                        degraded:
                          description: Whether it has failed.
                          type: string
                        healthy:
                          description: Whether it is as its owner asked.
                          type: string
                        message:
                          description: A sentence that says why.
                          type: string
                        progressing:
                          description: Whether it is on its way.
                          type: string
                        reason:
                          description: One word that says why.
                          type: string
                        since:
                          description: The time since which it has been so.
                          type: string
                        suspended:
                          description: Whether the object was paused on purpose.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    labelSelector:
                      description: Keeps the objects with these labels.
                      type: string
                    labelsFromExpr:
                      additionalProperties:
                        type: string
                      description: Labels, each with a CEL expression.
                      type: object
                    labelsFromPath:
                      additionalProperties:
                        items:
                          x-kubernetes-int-or-string: true
                        type: array
                      description: Labels, each with the path of its value.
                      type: object
                    links:
                      description: How the objects refer to others, in CEL. It has no effect in a MetricSet.
                      items:
                        properties:
                          dependsOn:
                            description: What an object needs.
                            type: string
                          group:
                            description: The group of a reference that gives none.
                            type: string
                          kind:
                            description: The kind of a reference that gives none.
                            type: string
                          madeBy:
                            description: What made it.
                            type: string
                          manages:
                            description: What it makes and waits for.
                            type: string
                          provides:
                            description: What it stands in for, such as a Secret.
                            type: string
                          reasons:
                            description: The reasons for which the link counts.
                            items:
                              type: string
                            type: array
                          runOf:
                            description: The schedule that it is a run of.
                            type: string
                          where:
                            description: Whether the link counts.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    metricNamePrefix:
                      description: What each name starts with. By default kube_customresource.
                      type: string
                    metrics:
                      description: The metrics of each object.
                      items:
                        properties:
                          aggregate:
                            description: One series for each distinct value of some labels, in place of the samples.
                            properties:
                              by:
                                description: The labels to keep.
                                items:
                                  type: string
                                type: array
                              op:
                                description: count, sum, min or max.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          commonLabels:
                            additionalProperties:
                              type: string
                            description: Labels with constant values.
                            type: object
                          each:
                            description: How the samples are made.
                            properties:
                              counter:
                                description: The same, exposed as a counter.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelFromKey:
                                    description: The label for the keys of a map.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  nilIsZero:
                                    description: Whether an absent value gives 0.
                                    type: boolean
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                  valueFrom:
                                    description: The path from an element to its value.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              gauge:
                                description: A number for each element.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelFromKey:
                                    description: The label for the keys of a map.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  nilIsZero:
                                    description: Whether an absent value gives 0.
                                    type: boolean
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                  valueFrom:
                                    description: The path from an element to its value.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              info:
                                description: The value 1 for each element, with its labels.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelFromKey:
                                    description: The label for the keys of a map.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              stateSet:
                                description: A series for each state, of which the current one is 1.
                                properties:
                                  expr:
                                    description: A CEL expression on `self`, in place of `path`.
                                    type: string
                                  labelName:
                                    description: The label that holds the state.
                                    type: string
                                  labelsFromExpr:
                                    additionalProperties:
                                      type: string
                                    description: Labels, each with a CEL expression.
                                    type: object
                                  labelsFromPath:
                                    additionalProperties:
                                      items:
                                        x-kubernetes-int-or-string: true
                                      type: array
                                    description: Labels, each with the path of its value.
                                    type: object
                                  list:
                                    description: The states. Put True, False and numbers in quotes.
                                    items:
                                      type: string
                                    type: array
                                  path:
                                    description: Where the elements are. By default the whole object is the one element.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                  valueFrom:
                                    description: The path from an element to its value.
                                    items:
                                      x-kubernetes-int-or-string: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              type:
                                description: Gauge, Counter, Info or StateSet, with the block of that name.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          errorLogV:
                            description: Above 0, values that cannot be converted are logged at debug level.
                            type: integer
                          help:
                            description: The help text.
                            type: string
                          labelsFromExpr:
                            additionalProperties:
                              type: string
                            description: Labels, each with a CEL expression.
                            type: object
                          labelsFromPath:
                            additionalProperties:
                              items:
                                x-kubernetes-int-or-string: true
                              type: array
                            description: Labels, each with the path of its value.
                            type: object
                          name:
                            description: The name, after the prefix and `_`.
                            type: string
                          where:
                            description: A CEL expression. Only the objects for which it is true are kept.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    namespaces:
                      description: The namespaces to watch. A MetricSet always has only its own.
                      items:
                        type: string
                      type: array
                    resourcePlural:
                      description: The plural, for commands that have no cluster to ask.
                      type: string
                    standardMetrics:
                      description: true, false, full or summary. It has no effect in a MetricSet.
                      x-kubernetes-preserve-unknown-fields: true
                    where:
                      description: A CEL expression. Only the objects for which it is true are kept.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            description: What the exporter has made of the spec.
            properties:
              conditions:
                description: Ready, whose message has the error and its path.
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    observedGeneration:
                      format: int64
                      type: integer
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  type: object
                type: array
              lastGoodSpec:
                description: While the spec is bad, the one in use, as JSON.
                type: string
              observedGeneration:
                description: The generation that this is about.
                format: int64
                type: integer
              warnings:
                description: What is valid but hardly meant, and what is left out.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
