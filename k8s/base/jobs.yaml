apiVersion: batch/v1
kind: Job
metadata:
  name: genonym-migrate
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it must be gone before the next release is applied.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: { app.kubernetes.io/name: genonym, app.kubernetes.io/component: migrate }
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: genonym
          image: genonym
          args: [migrate]
          env:
            - name: GENONYM_DB
              valueFrom:
                secretKeyRef: { name: genonym, key: db }
          resources:
            requests: { cpu: 100m, memory: 300Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
      volumes:
        - { name: scratch, emptyDir: {} }
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: genonym-learn
spec:
  schedule: "0 3 * * 0"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 1
      template:
        metadata:
          labels: { app.kubernetes.io/name: genonym, app.kubernetes.io/component: learn }
        spec:
          restartPolicy: OnFailure
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            seccompProfile: { type: RuntimeDefault }
          containers:
            - name: genonym
              image: genonym
              args: [learn]
              env:
                - name: GENONYM_DB
                  valueFrom:
                    secretKeyRef: { name: genonym, key: db }
              resources:
                requests: { cpu: 500m, memory: 2Gi }
                limits: { memory: 4Gi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: scratch, mountPath: /tmp }
          volumes:
            - { name: scratch, emptyDir: {} }
