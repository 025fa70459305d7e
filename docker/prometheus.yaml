scrape_configs:
  - job_name: riposte
    scrape_interval: 15s
    static_configs:
      - targets: ["riposte:7778"]
