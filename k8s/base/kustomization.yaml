# Everything but the database, Redis and the secret "genonym"; the overlays add or name those.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: genonym
resources:
  - namespace.yaml
  - workers/tagger
  - workers/disambiguator
  - workers/patterns
  - workers/abbreviations
  - workers/snowball
  - workers/svm
  - workers/combiner
  - workers/sweeper
  - ingest
  - api
  - follow
  - jobs.yaml
  - network.yaml
labels:
  - pairs: { app.kubernetes.io/name: genonym }
    includeSelectors: false
    includeTemplates: true
