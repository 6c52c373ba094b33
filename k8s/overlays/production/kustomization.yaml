# PostgreSQL and Redis are your own, and KEDA scales each stage on its backlog.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: genonym
resources: [../../base, autoscaling.yaml]
images:
  - { name: genonym, newTag: "0.2.0" }
replicas:
  - { name: genonym-ingest, count: 2 }
  - { name: genonym-api, count: 2 }
