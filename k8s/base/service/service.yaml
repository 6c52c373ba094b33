apiVersion: apps/v1
kind: Deployment
metadata:
  name: genonym
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: genonym }
  template:
    metadata:
      labels: { app.kubernetes.io/name: genonym }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # A Service named genonym-ingest would otherwise set GENONYM_* variables.
      enableServiceLinks: false
      # A worker finishes its batch on SIGTERM. If it is killed first, the lease brings the batch back.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: genonym
          image: genonym
          args: [worker, $(COMPONENT)]
          env:
            - name: COMPONENT
              valueFrom:
                fieldRef: { fieldPath: "metadata.labels['app.kubernetes.io/component']" }
            - name: GENONYM_DB
              valueFrom:
                secretKeyRef: { name: genonym, key: db }
            - name: GENONYM_BROKER
              valueFrom:
                secretKeyRef: { name: genonym, key: broker }
          ports:
            - { name: http, containerPort: 8000 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 10
          resources:
            requests: { cpu: 200m, memory: 500Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: scratch
          emptyDir: { sizeLimit: 4Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: genonym
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: genonym }
