# The servers' token. There is no default, and no pod starts without one. Before the first apply:
#   (umask 077; openssl rand -hex 32 > token)
#   kubectl create secret generic lasthit-token --from-file=token
# This file names no data, so applying it leaves that token as it is.
apiVersion: v1
kind: Secret
metadata:
  name: lasthit-token
  labels:
    app.kubernetes.io/name: lasthit
type: Opaque
