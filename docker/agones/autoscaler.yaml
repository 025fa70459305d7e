apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: riposte
spec:
  fleetName: riposte
  policy:
    type: Counter
    # In matches, across the Fleet.
    counter:
      key: matches
      bufferSize: 20%
      minCapacity: 160
      maxCapacity: 13000
