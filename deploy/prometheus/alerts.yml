groups:
  - name: genonym
    rules:
      - alert: GenonymServiceDown
        expr: up{job="genonym"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      - alert: GenonymStoreUnwatched
        expr: absent(genonym_store_up == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The database or the sweeper is down, so lost work is not resent and the other alerts are blind.

      - alert: GenonymBacklogOld
        expr: max by (stage) (genonym_backlog_oldest_seconds) > 1800
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: New articles have waited over 30 minutes for the {{ $labels.stage }}.

      - alert: GenonymStageStalled
        expr: >
          max by (stage) (genonym_backlog_batches) > 0
          unless sum by (stage) (rate(genonym_stage_seconds_count[5m])) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.stage }} has work and finishes none.

      - alert: GenonymBehindPubmed
        expr: max by (feed) (genonym_pubmed_lag_seconds) > 6 * 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The feed "{{ $labels.feed }}" has not caught up with PubMed for 6 hours.

      - alert: GenonymRetrying
        expr: sum by (stage) (increase(genonym_retries_total[30m])) > 10
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.stage }} keeps retrying batches; its workers may be short of memory.

      - alert: GenonymDocumentsSetAside
        expr: max(genonym_set_aside{kind="document"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Documents are set aside. See `genonym status`, then `genonym retry`.
