apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -follow
labels:
  - pairs: { app.kubernetes.io/component: follow }
    includeSelectors: true
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: genonym }
      spec:
        # NCBI counts requests by address or key, so there is never more than one follower.
        replicas: 1
        strategy: { type: Recreate }
        template:
          spec:
            containers:
              - name: genonym
                args: [follow]
                env:
                  - name: GENONYM_NCBI_API_KEY
                    valueFrom:
                      secretKeyRef: { name: genonym, key: ncbi-api-key, optional: true }
