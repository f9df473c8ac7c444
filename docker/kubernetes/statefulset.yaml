# One zone a pod, each with a world and a volume of its own. See docs/zones.md.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: lasthit
  labels:
    app.kubernetes.io/name: lasthit
spec:
  serviceName: lasthit
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: lasthit
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lasthit
    spec:
      # Service links set variables such as LASTHIT_PORT=tcp://..., which the server reads as flags.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # A clean stop writes a snapshot.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: lasthit
          imagePullPolicy: IfNotPresent
          env:
            - {name: LASTHIT_DATA_DIR, value: /data}
            - {name: LASTHIT_HTTP_PORT, value: "7411"}
            - {name: LASTHIT_TOKEN_FILE, value: /etc/lasthit/token}
            # Raise the memory below together with these two.
            - {name: LASTHIT_MAX_MONSTERS, value: "1000000"}
            - {name: LASTHIT_MAX_BUFFERS, value: "256"}  # MiB
          ports:
            - {name: rpc, containerPort: 7410}
            - {name: http, containerPort: 7411}
          # No CPU limit, since throttling would make ticks late. docs/zones.md adds up the memory.
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {memory: 1536Mi}
          # /healthz waits up to 2 s for the tick before it fails, so each time-out is longer.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
            periodSeconds: 3
            failureThreshold: 100  # Five minutes to read the snapshot and the journal.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
            periodSeconds: 5
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
            periodSeconds: 10
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: world, mountPath: /data}
            - {name: token, mountPath: /etc/lasthit, readOnly: true}
      volumes:
        - name: token
          secret:
            secretName: lasthit-token
            defaultMode: 0440
            items:
              - {key: token, path: token}
  volumeClaimTemplates:
    - metadata:
        name: world
      spec:
        # Use block storage: a data folder must not be shared over NFS.
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
