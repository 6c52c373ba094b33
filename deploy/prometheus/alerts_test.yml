# promtool test rules deploy/prometheus/alerts_test.yml
rule_files: [alerts.yml]

tests:
  - name: a healthy stack raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="genonym",instance="a"}', values: 1x60 }
      - { series: genonym_store_up, values: 1x60 }
      - { series: 'genonym_backlog_batches{stage="tagger"}', values: 50x60 }
      - { series: 'genonym_backlog_batches{stage="svm"}', values: 0x60 }
      - { series: 'genonym_backlog_oldest_seconds{stage="tagger"}', values: 20x60 }
      - { series: 'genonym_stage_seconds_count{stage="tagger"}', values: 0+9x60 }
      - { series: 'genonym_pubmed_lag_seconds{feed="files"}', values: 900x60 }
      - { series: 'genonym_retries_total{stage="tagger"}', values: 0x30 2x30 }
      - { series: 'genonym_set_aside{kind="document"}', values: 0x60 }
      - { series: 'genonym_set_aside{kind="record"}', values: 3x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 55m, exp_samples: [] }

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="genonym",instance="a"}', values: 0x60 }
      - { series: genonym_store_up, values: 0x60 }
      - { series: 'genonym_backlog_batches{stage="tagger"}', values: 5x60 }
      - { series: 'genonym_backlog_batches{stage="svm"}', values: 5x60 }
      - { series: 'genonym_backlog_oldest_seconds{stage="tagger"}', values: 0+60x60 }
      - { series: 'genonym_stage_seconds_count{stage="tagger"}', values: 7x60 }
      - { series: 'genonym_pubmed_lag_seconds{feed="files"}', values: 21000+60x60 }
      - { series: 'genonym_retries_total{stage="tagger"}', values: 0+1x60 }
      - { series: 'genonym_set_aside{kind="document"}', values: 1x60 }
    promql_expr_test:
      - expr: count by (alertname, stage) (ALERTS{alertstate="firing"})
        eval_time: 55m
        exp_samples:
          - { labels: '{alertname="GenonymServiceDown"}', value: 1 }
          - { labels: '{alertname="GenonymStoreUnwatched"}', value: 1 }
          - { labels: '{alertname="GenonymBacklogOld",stage="tagger"}', value: 1 }
          - { labels: '{alertname="GenonymStageStalled",stage="tagger"}', value: 1 }
          - { labels: '{alertname="GenonymStageStalled",stage="svm"}', value: 1 }
          - { labels: '{alertname="GenonymBehindPubmed"}', value: 1 }
          - { labels: '{alertname="GenonymRetrying",stage="tagger"}', value: 1 }
          - { labels: '{alertname="GenonymDocumentsSetAside"}', value: 1 }
      - { expr: 'ALERTS{alertstate="firing"}', eval_time: 4m, exp_samples: [] }

  - name: a sweeper that has vanished is noticed
    interval: 1m
    input_series:
      - { series: genonym_store_up, values: 1x5 stale }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="GenonymStoreUnwatched"}', value: 1 }
