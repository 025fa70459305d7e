# docs/backend/agones.md says what to change, and how to make the Secrets.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: riposte
spec:
  replicas: 2
  # An update passes over servers that have matches. One with this label takes no more, and exits after its last.
  allocationOverflow:
    labels:
      riposte/retiring: "true"
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: TCPUDP
      counters:
        matches:
          count: 0
          capacity: 80
      template:
        spec:
          enableServiceLinks: false
          # The drain, and then time to leave the matches in the store.
          terminationGracePeriodSeconds: 330
          securityContext:
            fsGroup: 10001
          containers:
            - name: riposte
              image: riposte:2.0.0
              args:
                - serve
                # Other servers go on with the matches of one that stops or is lost.
                - --store=s3://matches/live
                # If none of them has room, a stopping server plays on for this long.
                - --drain-seconds=300
                # Agones gives each server's node and port. Your certificate must cover the node's address.
                - --public-url=wss://{address}:{port}
                - --keep-mib=4096
                - --log-json
                # The admin port is not among the ports above, so only the cluster's own network reaches it.
                - --admin-trusted
              env:
                - name: RIPOSTE_TLS_CERT
                  value: /tls/tls.crt
                - name: RIPOSTE_TLS_KEY
                  value: /tls/tls.key
                - name: POD_IP
                  valueFrom: { fieldRef: { fieldPath: status.podIP } }
                - name: RIPOSTE_PUBLIC_ADMIN_URL
                  value: http://$(POD_IP):7778
                # As files, so that a running server sees them change.
                - name: RIPOSTE_ADMIN_KEY_FILE
                  value: /secrets/admin-key
                - name: RIPOSTE_TOKEN_SECRET_FILE
                  value: /secrets/token-secret
                - name: RIPOSTE_WEBHOOK_SECRET_FILE
                  value: /secrets/webhook-secret
                - name: RIPOSTE_WEBHOOK
                  value: http://backend/results
              envFrom:
                - secretRef:
                    name: riposte-store
              resources:
                requests: { cpu: "1", memory: 256Mi, ephemeral-storage: 6Gi }
                limits: { cpu: "1", memory: 256Mi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - name: data
                  mountPath: /data
                - name: tls
                  mountPath: /tls
                  readOnly: true
                - name: secrets
                  mountPath: /secrets
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: tls
              secret:
                secretName: riposte-tls
            - name: secrets
              secret:
                secretName: riposte
