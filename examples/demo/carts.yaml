apiVersion: v1
kind: Namespace
metadata:
  name: shop-eu
  labels:
    team: europe
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-us
  labels:
    team: america
---
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: tea-set
  namespace: shop-eu
  labels:
    team: web
spec:
  customer: c-1042
  currency: EUR
  items:
    - {sku: kettle-steel, quantity: 1, unitPrice: 34.9}
    - {sku: tea-assam-250g, quantity: 3, unitPrice: 7.5}
---
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: mugs
  namespace: shop-eu
  labels:
    team: mobile
spec:
  customer: c-2077
  currency: GBP
  items:
    - {sku: mug-blue, quantity: 4, unitPrice: 9}
---
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: coffee
  namespace: shop-us
  labels:
    team: web
spec:
  customer: c-3110
  currency: USD
  items:
    - {sku: grinder-manual, quantity: 1, unitPrice: 59}
    - {sku: coffee-kenya-1kg, quantity: 2, unitPrice: 24.25}
---
# The demo's controller never sees this one, so it has no status and raises an alert.
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: forgotten
  namespace: shop-us
  labels:
    neglected: "true"
spec:
  customer: c-4268
  currency: USD
  items:
    - {sku: mug-blue, quantity: 1, unitPrice: 9}
