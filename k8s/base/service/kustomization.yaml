# What every long-running service shares. Each takes a copy, with its name and its component label.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [service.yaml]
