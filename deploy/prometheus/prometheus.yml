# For docker-compose.yml. On Kubernetes, scrape the pods by their prometheus.io annotations as job "genonym".
global:
  scrape_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: genonym
    # A name resolves to every replica of its service.
    dns_sd_configs:
      - names: [ingest, api, tagger, disambiguator, extractor, combiner, sweeper, follow]
        type: A
        port: 8000
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
