# Puts a cart's note in a label of two series, so that large carts take much memory.
spec:
  resources:
    - groupVersionKind: {group: shop.example.com, version: v1, kind: Cart}
      metricNamePrefix: cart
      labelsFromPath: {name: [metadata, name], note: [spec, note]}
      metrics:
        - {name: items, help: The items in the cart., each: {type: Gauge, gauge: {path: [spec, items]}}}
        - {name: generation, help: The cart's generation., each: {type: Gauge, gauge: {path: [metadata, generation]}}}
