apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -disambiguator
labels:
  - pairs: { app.kubernetes.io/component: disambiguator }
    includeSelectors: true
