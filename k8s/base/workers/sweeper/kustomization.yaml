apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -sweeper
labels:
  - pairs: { app.kubernetes.io/component: sweeper }
    includeSelectors: true
