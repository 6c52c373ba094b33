# The backlog is read from PostgreSQL: the length of a queue misses running batches, and is 0 once Redis is emptied.
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: genonym-db
spec:
  secretTargetRef:
    - { parameter: connection, name: genonym, key: db }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-tagger
spec:
  scaleTargetRef: { name: genonym-tagger }
  minReplicaCount: 1
  maxReplicaCount: 16
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE stage = 'tagger' AND state <> 'handed over'
        targetQueryValue: "40"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-disambiguator
spec:
  scaleTargetRef: { name: genonym-disambiguator }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE stage = 'disambiguator' AND state <> 'handed over'
        targetQueryValue: "40"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-patterns
spec:
  scaleTargetRef: { name: genonym-patterns }
  minReplicaCount: 1
  maxReplicaCount: 2
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE stage = 'patterns' AND state <> 'handed over'
        targetQueryValue: "40"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-abbreviations
spec:
  scaleTargetRef: { name: genonym-abbreviations }
  minReplicaCount: 1
  maxReplicaCount: 2
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE stage = 'abbreviations' AND state <> 'handed over'
        targetQueryValue: "40"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-snowball
spec:
  scaleTargetRef: { name: genonym-snowball }
  minReplicaCount: 1
  maxReplicaCount: 2
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE stage = 'snowball' AND state <> 'handed over'
        targetQueryValue: "40"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-svm
spec:
  scaleTargetRef: { name: genonym-svm }
  minReplicaCount: 1
  maxReplicaCount: 2
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE stage = 'svm' AND state <> 'handed over'
        targetQueryValue: "40"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: genonym-combiner
spec:
  scaleTargetRef: { name: genonym-combiner }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: postgresql
      authenticationRef: { name: genonym-db }
      metadata:
        query: SELECT count(*) FROM work WHERE state = 'handed over'
        targetQueryValue: "40"
