# Verifies a corpus of recordings in shards. docs/reference/regression.md says what to change.
apiVersion: batch/v1
kind: Job
metadata:
  name: riposte-verify
spec:
  completionMode: Indexed
  # The number after the slash in --shard must be the same.
  completions: 20
  parallelism: 20
  template:
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      containers:
        - name: riposte
          image: riposte:2.0.0
          args:
            - replay
            - verify
            - s3://matches/live/replays
            - --shard=$(JOB_COMPLETION_INDEX)/20
            - --out=s3://matches/reports/nightly
          envFrom:
            - secretRef:
                name: riposte-store
          resources:
            requests: { cpu: "1", memory: 512Mi, ephemeral-storage: 2Gi }
            limits: { cpu: "1", memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - name: scratch
              mountPath: /tmp
      volumes:
        - name: scratch
          emptyDir: {}
