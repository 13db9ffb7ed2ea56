# Example Prometheus rules. They assume one installation, with every process scraped as job="pdfrelay-webhooks".
# docs/runbook.md has a section for each. Gauges of the queue, Kafka and the checkpoint are the same in every
# process, hence max(); counters are each process's own, hence sum().
#
# Scrape every 15 s: then the rules for what keeps messages from being recorded fire within a minute.
# increase() misses what a new process counts before its first scrape, so a rule that must see a single count also
# takes the value of each series that did not exist 15 minutes ago.
groups:
  - name: pdfrelay-webhooks
    interval: 5s
    rules:
      - alert: WebhooksDown
        expr: absent(up{job="pdfrelay-webhooks"} == 1)
        for: 30s
        labels: { severity: page }
        annotations: { summary: No process answers. }

      - alert: WebhooksDependencyDown
        expr: min by (part) (pdfrelay_dependency_up) == 0
        for: 20s
        labels: { severity: page }
        annotations: { summary: 'A process cannot use {{ $labels.part }}.' }

      # The second line is for ingest processes that are left without KAFKA_BROKERS when those with it are gone.
      - alert: WebhooksNoIngest
        expr: |
          (absent(pdfrelay_kafka_intake_enabled) and on () up{job="pdfrelay-webhooks"} == 1)
          or max(pdfrelay_kafka_intake_enabled) < max(max_over_time(pdfrelay_kafka_intake_enabled[1d]))
        for: 30s
        labels: { severity: page }
        annotations: { summary: No process consumes from Kafka. }

      - alert: WebhooksPartitionStalled
        expr: max by (topic, partition, reason) (pdfrelay_kafka_partition_stalled) > 0
        labels: { severity: page }
        annotations: { summary: 'Partition {{ $labels.partition }} of {{ $labels.topic }} is not being read.' }

      - alert: WebhooksTopicUnreadable
        expr: max by (topic, reason) (pdfrelay_kafka_topic_unreadable) > 0
        labels: { severity: page }
        annotations: { summary: '{{ $labels.topic }} is not being read: {{ $labels.reason }}.' }

      - alert: WebhooksKafkaThrottled
        expr: max(pdfrelay_kafka_throttled) > 0
        for: 30s
        labels: { severity: ticket }
        annotations: { summary: A broker's quota slows intake. }

      - alert: WebhooksIntakeGap
        expr: |
          sum by (reason) (
            increase(pdfrelay_intake_gaps_total[15m]) > 0
            or (pdfrelay_intake_gaps_total unless last_over_time(pdfrelay_intake_gaps_total[1h] offset 15m))
          ) > 0
          or min by (reason) (pdfrelay_intake_gap_age_seconds) < 900
        labels: { severity: page }
        annotations: { summary: Kafka may have dropped records before they were read. }

      - alert: WebhooksHistoryRolledBack
        expr: min(pdfrelay_rollback_age_seconds) < 3600
        labels: { severity: page }
        annotations: { summary: The database went back in time. HTTP producers must publish again. }

      - alert: WebhooksPublishingFails
        expr: sum(increase(pdfrelay_publish_failures_total[35s])) > 0
        for: 30s
        labels: { severity: page }
        annotations: { summary: Producers' requests keep failing. }

      - alert: WebhooksNotSending
        expr: max(pdfrelay_oldest_due_delivery_age_seconds) > 60 unless sum(rate(pdfrelay_attempts_total[2m])) > 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: 'Deliveries are due, and no attempt is being recorded.' }

      - alert: WebhooksProxyDown
        expr: sum(increase(pdfrelay_egress_proxy_failures_total[45s])) > 0
        for: 45s
        labels: { severity: page }
        annotations: { summary: 'The egress proxy is down or refuses us, so nothing is sent.' }

      - alert: WebhooksHostCannotSend
        expr: sum by (part) (increase(pdfrelay_host_failures_total[45s])) > 0
        for: 45s
        labels: { severity: page }
        annotations: { summary: 'Deliveries wait because of a fault on our side: {{ $labels.part }}.' }

      - alert: WebhooksDeliveriesHeld
        expr: max(max_over_time(pdfrelay_deliveries_held[1m])) > 0
        for: 5m
        labels: { severity: page }
        annotations: { summary: '{{ $value }} deliveries wait because of a fault on our side.' }

      - alert: WebhooksMostAttemptsFail
        expr: |
          sum(rate(pdfrelay_attempts_total{result!="succeeded"}[5m])) / sum(rate(pdfrelay_attempts_total[5m])) > 0.8
          and sum(rate(pdfrelay_attempts_total[5m])) > 1
        for: 5m
        labels: { severity: page }
        annotations: { summary: '{{ $value | humanizePercentage }} of attempts fail.' }

      - alert: WebhooksConsumerLag
        expr: sum(max by (topic, partition) (pdfrelay_kafka_consumer_lag)) > 10000
        for: 10m
        labels: { severity: page }
        annotations: { summary: '{{ $value }} Kafka records wait to be consumed.' }

      - alert: WebhooksBacklog
        expr: max(pdfrelay_oldest_due_delivery_age_seconds) > 900
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: 'A delivery has been due for {{ $value | humanizeDuration }}.' }

      - alert: WebhooksAttemptsAbandoned
        expr: |
          sum(
            increase(pdfrelay_attempts_total{result="abandoned"}[15m]) > 0
            or (pdfrelay_attempts_total{result="abandoned"} unless last_over_time(pdfrelay_attempts_total{result="abandoned"}[1h] offset 15m))
          ) > 0
        labels: { severity: ticket }
        annotations: { summary: 'A process died or stalled with attempts in flight.' }

      - alert: WebhooksSchemaMisfits
        expr: |
          sum by (event) (
            increase(pdfrelay_schema_misfits_total[15m]) > 0
            or (pdfrelay_schema_misfits_total unless last_over_time(pdfrelay_schema_misfits_total[1h] offset 15m))
          ) > 0
        labels: { severity: ticket }
        annotations: { summary: 'Customers get {{ $labels.event }} with data that does not fit its schema.' }

      - alert: WebhooksMessagesRejected
        expr: |
          sum by (source) (
            increase(pdfrelay_messages_total{outcome="rejected"}[15m]) > 0
            or (pdfrelay_messages_total{outcome="rejected"}
              unless last_over_time(pdfrelay_messages_total{outcome="rejected"}[1h] offset 15m))
          ) > 0
        labels: { severity: ticket }
        annotations: { summary: 'A producer sends invalid messages over {{ $labels.source }}.' }

      - alert: WebhooksAlertsUndelivered
        expr: |
          sum(
            increase(pdfrelay_alert_attempts_failed_total[15m]) > 0
            or (pdfrelay_alert_attempts_failed_total unless last_over_time(pdfrelay_alert_attempts_failed_total[1h] offset 15m))
          ) > 0
        labels: { severity: ticket }
        annotations: { summary: ALERT_WEBHOOK_URL does not take alerts. }

      - alert: WebhooksMailUndelivered
        expr: sum by (cause) (increase(pdfrelay_mail_failures_total[15m])) > 0
        labels: { severity: ticket }
        annotations: { summary: 'Alert mail to customers fails, because of the {{ $labels.cause }}.' }

      - alert: WebhooksTaskFailing
        expr: max by (task) (pdfrelay_task_failing) > 0
        for: 45s
        labels: { severity: page }
        annotations: { summary: 'Background work keeps failing: {{ $labels.task }}.' }

      - alert: WebhooksLogDropped
        expr: sum(increase(pdfrelay_log_lines_dropped_total[5m])) > 0
        labels: { severity: ticket }
        annotations: { summary: 'Nothing reads the log of a process, so lines are dropped.' }

      - alert: WebhooksClosingStalled
        expr: max(pdfrelay_closing_age_seconds) > 7200
        labels: { severity: ticket }
        annotations: { summary: 'An account that was closed {{ $value | humanizeDuration }} ago is not yet erased.' }

      - alert: WebhooksCheckpointStalled
        expr: min(pdfrelay_checkpoint_lag_seconds) > 300
        for: 5m
        labels: { severity: page }
        annotations: { summary: 'New events have had no checkpoint for {{ $value | humanizeDuration }}.' }

      - alert: WebhooksWitnessDiverged
        expr: max by (witness) (pdfrelay_witness_diverged) == 1
        labels: { severity: page }
        annotations: { summary: 'The witness {{ $labels.witness }} has seen another history.' }

      - alert: WebhooksWitnessFailing
        expr: max by (witness) (pdfrelay_witness_failing) == 1
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: 'The witness {{ $labels.witness }} does not cosign.' }

      - alert: WebhooksArchiveStalled
        expr: max(pdfrelay_archive_failing) == 1 or max(pdfrelay_archive_lag_seconds) > 6 * 3600
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: 'Archiving fails or is hours behind, so the database grows.' }

      - alert: WebhooksHistoryDamaged
        expr: max(pdfrelay_archive_damaged_segments) > 0 or max(pdfrelay_damaged_history_blocks) > 0
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: 'Part of history is missing or altered, so it cannot be read or proved.' }

      - alert: WebhooksStaffSignInFailing
        expr: |
          sum(increase(pdfrelay_staff_sign_ins_total{outcome=~"failed|no_groups_claim"}[30m])) >= 2
          unless sum(increase(pdfrelay_staff_sign_ins_total{outcome="signed_in"}[30m])) > 0
        labels: { severity: ticket }
        annotations: { summary: Staff cannot sign in with the company's account. }

      - alert: WebhooksSpansLost
        expr: sum(increase(pdfrelay_tracing_problems_total[5m])) > 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: Spans keep failing to reach the collector. }
