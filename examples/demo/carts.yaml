apiVersion: v1
kind: Namespace
metadata:
  name: shop-eu
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-us
---
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: amara
  namespace: shop-eu
  labels:
    team: web
spec:
  customer: amara@example.com
  currency: EUR
  items:
    - {sku: kettle-steel, quantity: 1, unitPrice: 34.9}
    - {sku: tea-assam-250g, quantity: 3, unitPrice: 7.5}
---
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: bruno
  namespace: shop-eu
  labels:
    team: mobile
spec:
  customer: bruno@example.com
  currency: GBP
  items:
    - {sku: mug-blue, quantity: 4, unitPrice: 9}
---
apiVersion: shop.example.com/v1
kind: Cart
metadata:
  name: chen
  namespace: shop-us
  labels:
    team: web
spec:
  customer: chen@example.com
  currency: USD
  items:
    - {sku: grinder-manual, quantity: 1, unitPrice: 59}
    - {sku: coffee-kenya-1kg, quantity: 2, unitPrice: 24.25}
