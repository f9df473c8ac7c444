# Servers that each have worlds and a volume of their own. See docs/install.md.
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
            # With no CPU limit, the server would start a thread for each core of the node.
            - name: LASTHIT_THREADS
              valueFrom: {resourceFieldRef: {resource: requests.cpu}}
            # Raise the memory below together with these four. docs/operations.md adds it up.
            - {name: LASTHIT_MAX_WORLDS, value: "200"}
            - {name: LASTHIT_WORLD_MEMORY, value: "8"}  # MiB
            - {name: LASTHIT_MAX_MONSTERS, value: "1000000"}
            - {name: LASTHIT_MAX_BUFFERS, value: "256"}  # MiB
          ports:
            - {name: rpc, containerPort: 7410}
            - {name: http, containerPort: 7411}
          # No CPU limit, since throttling would make ticks late. The memory has room for a second
          # copy of every world, since a snapshot that runs out takes the server with it.
          resources:
            requests: {cpu: "1", memory: 5Gi}
            limits: {memory: 5Gi}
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
          requests: {storage: 10Gi}
