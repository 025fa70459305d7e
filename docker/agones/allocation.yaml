apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # A server that has matches and room for another, or else a fresh one.
  selectors:
    - matchLabels:
        agones.dev/fleet: riposte
      gameServerState: Allocated
      counters:
        matches:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: riposte
      gameServerState: Ready
      counters:
        matches:
          minAvailable: 1
  counters:
    matches:
      action: Increment
      amount: 1
  metadata:
    annotations:
      # The key ends in the match's id, and the value is the body of POST /v1/matches.
      agones.dev/sdk-match-finals: >-
        {"mode": "skirmish", "arena": "courtyard", "max_seconds": 1500,
         "seats": [{"player": "u-1041", "unit": "gunner", "team": 1},
                   {"player": "u-2077", "unit": "knight", "team": 2}]}
