apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service, service.yaml]
nameSuffix: -api
labels:
  - pairs: { app.kubernetes.io/component: api }
    includeSelectors: true
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: genonym }
      spec:
        template:
          spec:
            containers:
              - name: genonym
                args: [serve, --port, "8000"]
                env:
                  - name: GENONYM_TOKEN
                    valueFrom:
                      secretKeyRef: { name: genonym, key: token }
                lifecycle:
                  # Lets the Service stop sending requests before the server stops taking them.
                  preStop:
                    exec: { command: [sleep, "5"] }
