spec:
  resources:
    - groupVersionKind: {group: shop.example.com, version: v1, kind: Cart}
      metricNamePrefix: cart
      labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}
      metrics:
        - {name: items, help: The items in the cart., each: {type: Gauge, gauge: {path: [spec, items]}}}
