apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -combiner
labels:
  - pairs: { app.kubernetes.io/component: combiner }
    includeSelectors: true
