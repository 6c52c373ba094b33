# One replica of everything, with PostgreSQL and Redis in the cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: genonym
resources: [../../base, postgres.yaml, redis.yaml, network.yaml]
images:
  - { name: genonym, newTag: "0.2.0" }
