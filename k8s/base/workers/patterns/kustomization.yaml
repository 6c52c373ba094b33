apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -patterns
labels:
  - pairs: { app.kubernetes.io/component: patterns }
    includeSelectors: true
