# docs/backend/agones.md says what to change, and how to make the Secret.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: riposte
spec:
  replicas: 2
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
          # A little over the drain, or Kubernetes kills the server before that is done.
          terminationGracePeriodSeconds: 1830
          securityContext:
            fsGroup: 10001
          containers:
            - name: riposte
              image: riposte:1.0.0
              args:
                - serve
                # A Fleet replaces a server that exits, and nothing resumes its matches. So they get this long to end.
                - --drain-seconds=1800
                - --keep-mib=4096
                - --log-json
              env:
                - name: RIPOSTE_PRACTICE
                  value: "false"
              envFrom:
                - secretRef:
                    name: riposte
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
          volumes:
            - name: data
              emptyDir: {}
