# Countersign raises and sends its own alerts. These rules give a second way, through your Alertmanager, which also
# works when Countersign or its database is down. `kind` names the entry in docs/reference/runbook.md.
groups:
  - name: countersign
    rules:
      - alert: CountersignRateLow
        expr: max(countersign_effective_rate) < max(countersign_effective_rate_threshold)
        for: 5m
        labels: { severity: critical, kind: rate_low }
        annotations:
          summary: Only {{ $value | humanizePercentage }} of the recent posts were confirmed.

      # By absence, since a stopped container leaves service discovery and has no `up` series.
      - alert: CountersignServiceSilent
        expr: |
          absent(countersign_ready{service="task-service"}) or absent(countersign_ready{service="scheduler"})
          or absent(countersign_ready{service="generator"}) or absent(countersign_ready{service="dispatcher"})
          or absent(countersign_ready{service="confirmer"}) or absent(countersign_ready{service="gateway"})
        for: 1m
        labels: { severity: critical, kind: service_silent }
        annotations:
          summary: No replica of {{ $labels.service }} answers.

      - alert: CountersignNotReady
        expr: countersign_ready == 0
        for: 1m
        labels: { severity: critical, kind: service_silent }
        annotations:
          summary: '{{ $labels.service }} on {{ $labels.instance }} cannot work; its /readyz says why.'

      - alert: CountersignOutboxOld
        expr: max by (service) (countersign_outbox_oldest_seconds) > 60
        labels: { severity: warning, kind: outbox_old }
        annotations:
          summary: A message of {{ $labels.service }} has waited {{ $value | humanizeDuration }} to be published.

      - alert: CountersignDeadLetters
        expr: max by (service) (countersign_dead_letters) > 0
        labels: { severity: warning, kind: dead_letters }
        annotations:
          summary: '{{ $labels.service }} has {{ $value }} dead letters.'

      - alert: CountersignAlertRouteBroken
        expr: max(countersign_alert_routes_failing) > 0
        for: 1m
        labels: { severity: critical, kind: route_broken }
        annotations:
          summary: An alert route cannot deliver, so Countersign's own alerts may reach nobody.

      - alert: CountersignAlertFiring
        expr: max by (kind) (countersign_alerts_firing{kind!~"rate_low|service_silent|outbox_old|dead_letters"}) > 0
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} {{ $labels.kind }} alerts are firing; `countersign alert list` has their causes.'
