# Anything that these policies do not allow is denied to Genonym's pods.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: genonym
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: genonym }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: 8000 }]
  egress:
    # DNS, PostgreSQL and Redis, which may be outside the cluster.
    - ports:
        - { port: 53, protocol: UDP }
        - { port: 53 }
        - { port: 5432 }
        - { port: 6379 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: genonym-clients
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: genonym }
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [ingest, api] }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { genonym/client: "true" }
      ports: [{ port: 8000 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: genonym-follow
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: genonym, app.kubernetes.io/component: follow }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 443 }]
