apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -abbreviations
labels:
  - pairs: { app.kubernetes.io/component: abbreviations }
    includeSelectors: true
