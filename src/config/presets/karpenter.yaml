# x
spec: {resources: []}
