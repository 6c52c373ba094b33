apiVersion: v1
kind: Service
metadata:
  name: genonym
spec:
  selector: { app.kubernetes.io/name: genonym }
  ports:
    - { name: http, port: 80, targetPort: http }
