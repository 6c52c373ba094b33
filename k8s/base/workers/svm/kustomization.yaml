apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../service]
nameSuffix: -svm
labels:
  - pairs: { app.kubernetes.io/component: svm }
    includeSelectors: true
