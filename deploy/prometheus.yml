# For the containers of docker-compose.yml. docs/reference/monitoring.md shows the same for `countersign up`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - prometheus-rules.yml

scrape_configs:
  - job_name: countersign
    # A name gives one address for each replica. Each sets COUNTERSIGN_HEALTH_PORT=9464 and COUNTERSIGN_HEALTH_HOST=0.0.0.0.
    dns_sd_configs:
      - names: [task-service, scheduler, generator, dispatcher, confirmer, gateway]
        type: A
        port: 9464
