# What the two CRDs are made from.
#
# Text has the type string, so that the API server refuses by name what kubectl made a boolean or a number.
# Unknown keys are kept, so that the status can warn of them: not every client reports what is pruned.
descriptions:
  MetricSet: Metrics of the custom resources in this namespace, served by cr-state-metrics.
  ClusterMetricSet: Part of the config of cr-state-metrics, which is trusted as its files are.
columns:
  - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
  - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
  - {name: Message, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
  - {name: Warning, type: string, jsonPath: '.status.warnings[0]', priority: 1}
  - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
parts:
  - &block {type: object, x-kubernetes-preserve-unknown-fields: true}
  - &texts {type: array, items: {type: string}}
  - &path {type: array, items: {x-kubernetes-int-or-string: true}}
  - &namespaces {<<: *texts, description: The namespaces to watch. A MetricSet always has only its own.}
  - &labels
    labelsFromPath: {type: object, additionalProperties: *path, description: 'Labels, each with the path of its value.'}
    labelsFromExpr:
      {type: object, additionalProperties: {type: string}, description: 'Labels, each with a CEL expression.'}
  - &inherited
    <<: *labels
    commonLabels: {type: object, additionalProperties: {type: string}, description: Labels with constant values.}
    where: {type: string, description: A CEL expression. Only the objects for which it is true are kept.}
    errorLogV: {type: integer, description: 'Above 0, values that cannot be converted are logged at debug level.'}
  - &elements
    <<: *labels
    path: {<<: *path, description: Where the elements are. By default the whole object is the one element.}
    expr: {type: string, description: 'A CEL expression on `self`, in place of `path`.'}
  - &valueFrom {<<: *path, description: The path from an element to its value.}
  - &labelFromKey {type: string, description: The label for the keys of a map.}
  - &number
    <<: *elements
    valueFrom: *valueFrom
    labelFromKey: *labelFromKey
    nilIsZero: {type: boolean, description: Whether an absent value gives 0.}
  - &metric
    <<: *block
    properties:
      <<: *inherited
      name: {type: string, description: 'The name, after the prefix and `_`.'}
      help: {type: string, description: The help text.}
      each:
        <<: *block
        description: How the samples are made.
        properties:
          type: {type: string, description: 'Gauge, Counter, Info or StateSet, with the block of that name.'}
          gauge: {<<: *block, properties: *number, description: A number for each element.}
          counter: {<<: *block, properties: *number, description: 'The same, exposed as a counter.'}
          info:
            <<: *block
            description: The value 1 for each element, with its labels.
            properties: {<<: *elements, labelFromKey: *labelFromKey}
          stateSet:
            <<: *block
            description: A series for each state, of which the current one is 1.
            properties:
              <<: *elements
              valueFrom: *valueFrom
              labelName: {type: string, description: The label that holds the state.}
              list: {<<: *texts, description: 'The states. Put True, False and numbers in quotes.'}
      aggregate:
        <<: *block
        description: One series for each distinct value of some labels, in place of the samples.
        properties:
          op: {type: string, description: 'count, sum, min or max.'}
          by: {<<: *texts, description: The labels to keep.}
  - &resource
    <<: *block
    properties:
      <<: *inherited
      groupVersionKind:
        <<: *block
        description: The kind.
        properties:
          group: {type: string, description: The API group.}
          version: {type: string, description: 'The version, or all if it is absent.'}
          kind: {type: string, description: 'The kind, or all of the group if it is absent.'}
      gvk: {type: string, description: 'The kinds, such as shop.example.com/Cart, in place of groupVersionKind.'}
      category: {type: string, description: 'The kinds of a category, in place of groupVersionKind.'}
      excludeGvk: {<<: *texts, description: Kinds to take away from a pattern or category.}
      resourcePlural: {type: string, description: 'The plural, for commands that have no cluster to ask.'}
      metricNamePrefix: {type: string, description: What each name starts with. By default kube_customresource.}
      namespaces: *namespaces
      labelSelector: {type: string, description: Keeps the objects with these labels.}
      fieldSelector: {type: string, description: Keeps the objects with these fields.}
      standardMetrics:
        x-kubernetes-preserve-unknown-fields: true
        description: true, false, full or summary. It has no effect in a MetricSet.
      health:
        <<: *block
        description: A rule for health, in CEL. The first that is true decides. It has no effect in a MetricSet.
        properties:
          suspended: {type: string, description: Whether the object was paused on purpose.}
          degraded: {type: string, description: Whether it has failed.}
          progressing: {type: string, description: Whether it is on its way.}
          healthy: {type: string, description: Whether it is as its owner asked.}
          reason: {type: string, description: One word that says why.}
          message: {type: string, description: A sentence that says why.}
          since: {type: string, description: The time since which it has been so.}
      links:
        type: array
        description: How the objects refer to others, in CEL. It has no effect in a MetricSet.
        items:
          <<: *block
          properties:
            dependsOn: {type: string, description: What an object needs.}
            manages: {type: string, description: What it makes and waits for.}
            provides: {type: string, description: 'What it stands in for, such as a Secret.'}
            madeBy: {type: string, description: What made it.}
            runOf: {type: string, description: The schedule that it is a run of.}
            group: {type: string, description: The group of a reference that gives none.}
            kind: {type: string, description: The kind of a reference that gives none.}
            reasons: {<<: *texts, description: The reasons for which the link counts.}
            where: {type: string, description: Whether the link counts.}
      metrics: {type: array, items: *metric, description: The metrics of each object.}
schema:
  type: object
  required: [spec]
  properties:
    spec:
      <<: *block
      description: The same as the spec of a config file.
      properties:
        namespaces: *namespaces
        resources: {type: array, items: *resource, description: 'The kinds, and their metrics.'}
    status:
      type: object
      description: What the exporter has made of the spec.
      properties:
        observedGeneration: {type: integer, format: int64, description: The generation that this is about.}
        warnings: {<<: *texts, description: 'What is valid but hardly meant, and what is left out.'}
        lastGoodSpec: {type: string, description: 'While the spec is bad, the one in use, as JSON.'}
        conditions:
          type: array
          description: Ready, whose message has the error and its path.
          items:
            type: object
            properties:
              type: {type: string}
              status: {type: string}
              reason: {type: string}
              message: {type: string}
              observedGeneration: {type: integer, format: int64}
              lastTransitionTime: {type: string, format: date-time}
