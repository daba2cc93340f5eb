apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names:
    kind: Cart
    listKind: CartList
    plural: carts
    singular: cart
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Customer, type: string, jsonPath: .spec.customer}
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Items, type: integer, jsonPath: .status.itemCount}
        - {name: Total, type: number, jsonPath: .status.total}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: A customer's shopping cart.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [customer]
              properties:
                customer:
                  description: Who the cart belongs to.
                  type: string
                  minLength: 1
                currency:
                  description: The currency of every price in the cart.
                  type: string
                  enum: [EUR, GBP, USD]
                  default: EUR
                items:
                  description: What the customer has picked, one entry for each product.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [sku]
                  items:
                    type: object
                    required: [sku, quantity]
                    properties:
                      sku:
                        description: The product's code.
                        type: string
                      quantity:
                        description: How many units are wanted.
                        type: integer
                        minimum: 1
                      unitPrice:
                        description: The price of one unit.
                        type: number
                        minimum: 0
            status:
              type: object
              properties:
                phase:
                  description: How far the purchase has come.
                  type: string
                  enum: [Open, CheckingOut, Paid, Abandoned]
                observedGeneration:
                  description: The generation that this status describes.
                  type: integer
                  format: int64
                itemCount:
                  description: How many units are reserved.
                  type: integer
                total:
                  description: The price of the reserved units.
                  type: number
                lastActivityTime:
                  description: When the customer last touched the cart.
                  type: string
                  format: date-time
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", "Unknown"]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
