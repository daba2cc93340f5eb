# Helm takes this, and the exporter does not: there is no such type.
spec:
  resources:
    - groupVersionKind: {group: shop.example.com, version: v1, kind: Cart}
      metrics:
        - {name: items, help: The items in the cart., each: {type: Guess}}
