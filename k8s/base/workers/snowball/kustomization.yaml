apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -snowball
labels:
  - pairs: { app.kubernetes.io/component: snowball }
    includeSelectors: true
