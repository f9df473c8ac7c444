# Headless: it names each server, as lasthit-0.lasthit and so on. They hold different worlds, so
# there is nothing to balance between them.
apiVersion: v1
kind: Service
metadata:
  name: lasthit
  labels:
    app.kubernetes.io/name: lasthit
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: lasthit
  ports:
    - {name: rpc, port: 7410, targetPort: rpc}
    - {name: http, port: 7411, targetPort: http}
