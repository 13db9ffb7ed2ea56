# promtool test rules deploy/alerts.test.yml
# A series has one value for each scrape, 15 s apart: "1x3" is four scrapes of 1, and "_x4" is four without it.
rule_files: [alerts.yml]
evaluation_interval: 15s

tests:
  - name: the last process goes just after 1m
    interval: 15s
    input_series:
      - { series: 'up{job="pdfrelay-webhooks",instance="a"}', values: 1x4 0x20 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksDown, exp_alerts: [] }
      - eval_time: 2m
        alertname: WebhooksDown
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'No process answers.' }
      - { eval_time: 2m, alertname: WebhooksNoIngest, exp_alerts: [] }

  - name: a dependency is down for one scrape, and later for good
    interval: 15s
    input_series:
      - { series: 'pdfrelay_dependency_up{instance="a",part="database"}', values: 1 0 1x2 0x20 }
      - { series: 'pdfrelay_dependency_up{instance="b",part="database"}', values: 1x30 }
    alert_rule_test:
      - { eval_time: 15s, alertname: WebhooksDependencyDown, exp_alerts: [] }
      - { eval_time: 45s, alertname: WebhooksDependencyDown, exp_alerts: [] }
      - eval_time: 1m45s
        alertname: WebhooksDependencyDown
        exp_alerts:
          - exp_labels: { severity: page, part: database }
            exp_annotations: { summary: 'A process cannot use database.' }

  - name: every ingest process goes just after 1m
    interval: 15s
    input_series:
      - { series: 'up{job="pdfrelay-webhooks",instance="api"}', values: 1x20 }
      - { series: 'pdfrelay_kafka_intake_enabled{instance="a"}', values: 1x4 stale }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksNoIngest, exp_alerts: [] }
      - eval_time: 2m
        alertname: WebhooksNoIngest
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'No process consumes from Kafka.' }

  - name: only an ingest process without KAFKA_BROKERS is left
    interval: 15s
    input_series:
      - { series: 'up{job="pdfrelay-webhooks",instance="b"}', values: 1x20 }
      - { series: 'pdfrelay_kafka_intake_enabled{instance="a"}', values: 1x4 stale }
      - { series: 'pdfrelay_kafka_intake_enabled{instance="b"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksNoIngest, exp_alerts: [] }
      - eval_time: 2m
        alertname: WebhooksNoIngest
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'No process consumes from Kafka.' }

  - name: an installation without Kafka
    interval: 15s
    input_series:
      - { series: 'up{job="pdfrelay-webhooks",instance="a"}', values: 1x20 }
      - { series: 'pdfrelay_kafka_intake_enabled{instance="a"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 4m, alertname: WebhooksNoIngest, exp_alerts: [] }

  - name: two processes see one stalled partition
    interval: 15s
    input_series:
      - {
          series: 'pdfrelay_kafka_partition_stalled{instance="a",topic="t",partition="1",reason="no_leader"}',
          values: _x4 1x3 stale,
        }
      - {
          series: 'pdfrelay_kafka_partition_stalled{instance="b",topic="t",partition="1",reason="no_leader"}',
          values: _x4 1x3 stale,
        }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksPartitionStalled, exp_alerts: [] }
      - eval_time: 1m
        alertname: WebhooksPartitionStalled
        exp_alerts:
          - exp_labels: { severity: page, topic: t, partition: '1', reason: no_leader }
            exp_annotations: { summary: 'Partition 1 of t is not being read.' }
      - { eval_time: 2m, alertname: WebhooksPartitionStalled, exp_alerts: [] }

  - name: one topic is forbidden and one does not exist
    interval: 15s
    input_series:
      - { series: 'pdfrelay_kafka_topic_unreadable{topic="t",reason="forbidden"}', values: 1x4 }
      - { series: 'pdfrelay_kafka_topic_unreadable{topic="u",reason="missing"}', values: 1x4 }
    alert_rule_test:
      - eval_time: 15s
        alertname: WebhooksTopicUnreadable
        exp_alerts:
          - exp_labels: { severity: page, topic: t, reason: forbidden }
            exp_annotations: { summary: 't is not being read: forbidden.' }
          - exp_labels: { severity: page, topic: u, reason: missing }
            exp_annotations: { summary: 'u is not being read: missing.' }

  - name: a broker throttles from 30s on
    interval: 15s
    input_series:
      - { series: pdfrelay_kafka_throttled, values: 0 0 1x4 }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksKafkaThrottled, exp_alerts: [] }
      - eval_time: 1m
        alertname: WebhooksKafkaThrottled
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: A broker's quota slows intake. }

  - name: pdfrelay_intake_gaps_total rises by one at 20m
    interval: 15s
    input_series:
      - { series: 'pdfrelay_intake_gaps_total{instance="a",reason="records_deleted"}', values: 0x79 1x80 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksIntakeGap, exp_alerts: [] }
      - { eval_time: 19m, alertname: WebhooksIntakeGap, exp_alerts: [] }
      - eval_time: 20m
        alertname: WebhooksIntakeGap
        exp_alerts:
          - exp_labels: { severity: page, reason: records_deleted }
            exp_annotations: { summary: 'Kafka may have dropped records before they were read.' }
      - { eval_time: 36m, alertname: WebhooksIntakeGap, exp_alerts: [] }

  - name: pdfrelay_intake_gaps_total is 1 when a new process is first scraped
    interval: 15s
    input_series:
      - { series: 'pdfrelay_intake_gaps_total{instance="a",reason="records_deleted"}', values: 0x80 }
      - { series: 'pdfrelay_intake_gaps_total{instance="new",reason="records_deleted"}', values: _x4 1x80 }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksIntakeGap, exp_alerts: [] }
      - eval_time: 1m
        alertname: WebhooksIntakeGap
        exp_alerts:
          - exp_labels: { severity: page, reason: records_deleted }
            exp_annotations: { summary: 'Kafka may have dropped records before they were read.' }
      - { eval_time: 17m, alertname: WebhooksIntakeGap, exp_alerts: [] }

  - name: a gap is in history, though the process that counted it was never scraped
    interval: 15s
    input_series:
      - { series: 'pdfrelay_intake_gap_age_seconds{instance="a",reason="topic_recreated"}', values: 10+15x80 }
    alert_rule_test:
      - eval_time: 15s
        alertname: WebhooksIntakeGap
        exp_alerts:
          - exp_labels: { severity: page, reason: topic_recreated }
            exp_annotations: { summary: 'Kafka may have dropped records before they were read.' }
      - { eval_time: 16m, alertname: WebhooksIntakeGap, exp_alerts: [] }

  - name: a rollback is in history
    interval: 15s
    input_series:
      - { series: 'pdfrelay_rollback_age_seconds{instance="a"}', values: 10+15x280 }
    alert_rule_test:
      - eval_time: 15s
        alertname: WebhooksHistoryRolledBack
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'The database went back in time. HTTP producers must publish again.' }
      - { eval_time: 61m, alertname: WebhooksHistoryRolledBack, exp_alerts: [] }

  - name: requests to publish fail once at 1m, and from 5m on all the time
    interval: 15s
    input_series:
      - { series: 'pdfrelay_publish_failures_total{instance="a"}', values: 0x3 1x15 2+10x20 }
    alert_rule_test:
      - { eval_time: 95s, alertname: WebhooksPublishingFails, exp_alerts: [] }
      - eval_time: 5m45s
        alertname: WebhooksPublishingFails
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: "Producers' requests keep failing." }

  - name: pdfrelay_attempts_total rises by one at 20m
    interval: 15s
    input_series:
      - { series: 'pdfrelay_attempts_total{instance="a",result="abandoned"}', values: 0x79 1x80 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksAttemptsAbandoned, exp_alerts: [] }
      - { eval_time: 19m, alertname: WebhooksAttemptsAbandoned, exp_alerts: [] }
      - eval_time: 20m
        alertname: WebhooksAttemptsAbandoned
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'A process died or stalled with attempts in flight.' }
      - { eval_time: 36m, alertname: WebhooksAttemptsAbandoned, exp_alerts: [] }

  - name: pdfrelay_attempts_total is 1 when a new process is first scraped
    interval: 15s
    input_series:
      - { series: 'pdfrelay_attempts_total{instance="a",result="abandoned"}', values: 0x80 }
      - { series: 'pdfrelay_attempts_total{instance="new",result="abandoned"}', values: _x4 1x80 }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksAttemptsAbandoned, exp_alerts: [] }
      - eval_time: 1m
        alertname: WebhooksAttemptsAbandoned
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'A process died or stalled with attempts in flight.' }
      - { eval_time: 17m, alertname: WebhooksAttemptsAbandoned, exp_alerts: [] }

  - name: pdfrelay_messages_total rises by one at 20m
    interval: 15s
    input_series:
      - { series: 'pdfrelay_messages_total{instance="a",source="kafka",outcome="rejected"}', values: 0x79 1x80 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksMessagesRejected, exp_alerts: [] }
      - { eval_time: 19m, alertname: WebhooksMessagesRejected, exp_alerts: [] }
      - eval_time: 20m
        alertname: WebhooksMessagesRejected
        exp_alerts:
          - exp_labels: { severity: ticket, source: kafka }
            exp_annotations: { summary: 'A producer sends invalid messages over kafka.' }
      - { eval_time: 36m, alertname: WebhooksMessagesRejected, exp_alerts: [] }

  - name: pdfrelay_schema_misfits_total appears for an added type at 20m
    interval: 15s
    input_series:
      - { series: 'pdfrelay_schema_misfits_total{instance="a",event="job.completed"}', values: 0x160 }
      - { series: 'pdfrelay_schema_misfits_total{instance="a",event="document.signed"}', values: _x80 1x80 }
    alert_rule_test:
      - { eval_time: 19m, alertname: WebhooksSchemaMisfits, exp_alerts: [] }
      - eval_time: 20m
        alertname: WebhooksSchemaMisfits
        exp_alerts:
          - exp_labels: { severity: ticket, event: document.signed }
            exp_annotations: { summary: 'Customers get document.signed with data that does not fit its schema.' }
      - { eval_time: 36m, alertname: WebhooksSchemaMisfits, exp_alerts: [] }

  - name: pdfrelay_messages_total is 1 when a new process is first scraped
    interval: 15s
    input_series:
      - { series: 'pdfrelay_messages_total{instance="a",source="kafka",outcome="rejected"}', values: 0x80 }
      - { series: 'pdfrelay_messages_total{instance="new",source="kafka",outcome="rejected"}', values: _x4 1x80 }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksMessagesRejected, exp_alerts: [] }
      - eval_time: 1m
        alertname: WebhooksMessagesRejected
        exp_alerts:
          - exp_labels: { severity: ticket, source: kafka }
            exp_annotations: { summary: 'A producer sends invalid messages over kafka.' }
      - { eval_time: 17m, alertname: WebhooksMessagesRejected, exp_alerts: [] }

  - name: pdfrelay_alert_attempts_failed_total rises by one at 20m
    interval: 15s
    input_series:
      - { series: 'pdfrelay_alert_attempts_failed_total{instance="a"}', values: 0x79 1x80 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksAlertsUndelivered, exp_alerts: [] }
      - { eval_time: 19m, alertname: WebhooksAlertsUndelivered, exp_alerts: [] }
      - eval_time: 20m
        alertname: WebhooksAlertsUndelivered
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'ALERT_WEBHOOK_URL does not take alerts.' }
      - { eval_time: 36m, alertname: WebhooksAlertsUndelivered, exp_alerts: [] }

  - name: pdfrelay_alert_attempts_failed_total is 1 when a new process is first scraped
    interval: 15s
    input_series:
      - { series: 'pdfrelay_alert_attempts_failed_total{instance="a"}', values: 0x80 }
      - { series: 'pdfrelay_alert_attempts_failed_total{instance="new"}', values: _x4 1x80 }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksAlertsUndelivered, exp_alerts: [] }
      - eval_time: 1m
        alertname: WebhooksAlertsUndelivered
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'ALERT_WEBHOOK_URL does not take alerts.' }
      - { eval_time: 17m, alertname: WebhooksAlertsUndelivered, exp_alerts: [] }

  - name: nothing is sent until a new process starts at 5m
    interval: 15s
    input_series:
      - { series: 'pdfrelay_oldest_due_delivery_age_seconds', values: 100x40 }
      - { series: 'pdfrelay_attempts_total{instance="a",result="succeeded"}', values: 7x40 }
      - { series: 'pdfrelay_attempts_total{instance="new",result="succeeded"}', values: _x20 50+50x20 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksNotSending, exp_alerts: [] }
      - eval_time: 4m
        alertname: WebhooksNotSending
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'Deliveries are due, and no attempt is being recorded.' }
      - { eval_time: 5m15s, alertname: WebhooksNotSending, exp_alerts: [] }

  - name: attempts fail from the first scrape of a new process
    interval: 15s
    input_series:
      - { series: 'pdfrelay_attempts_total{instance="new",result="dns"}', values: _x4 90+90x40 }
      - { series: 'pdfrelay_attempts_total{instance="new",result="succeeded"}', values: _x4 10+10x40 }
    alert_rule_test:
      - { eval_time: 5m, alertname: WebhooksMostAttemptsFail, exp_alerts: [] }
      - eval_time: 8m
        alertname: WebhooksMostAttemptsFail
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: '90% of attempts fail.' }

  - name: half of the attempts fail
    interval: 15s
    input_series:
      - { series: 'pdfrelay_attempts_total{instance="a",result="dns"}', values: 0+50x40 }
      - { series: 'pdfrelay_attempts_total{instance="a",result="succeeded"}', values: 0+50x40 }
    alert_rule_test:
      - { eval_time: 8m, alertname: WebhooksMostAttemptsFail, exp_alerts: [] }

  - name: work piles up, as each process reports
    interval: 15s
    input_series:
      - { series: 'pdfrelay_kafka_consumer_lag{instance="a",topic="t",partition="0"}', values: 6000x70 }
      - { series: 'pdfrelay_kafka_consumer_lag{instance="b",topic="t",partition="0"}', values: 6000x70 }
      - { series: 'pdfrelay_kafka_consumer_lag{instance="a",topic="t",partition="1"}', values: 6000x70 }
      - { series: 'pdfrelay_oldest_due_delivery_age_seconds', values: 1200x70 }
      - { series: 'pdfrelay_deliveries_held', values: 3x70 }
      - { series: 'pdfrelay_checkpoint_lag_seconds', values: 600x70 }
    alert_rule_test:
      - { eval_time: 4m, alertname: WebhooksDeliveriesHeld, exp_alerts: [] }
      - eval_time: 5m
        alertname: WebhooksDeliveriesHeld
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: '3 deliveries wait because of a fault on our side.' }
      - { eval_time: 4m, alertname: WebhooksCheckpointStalled, exp_alerts: [] }
      - eval_time: 5m
        alertname: WebhooksCheckpointStalled
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'New events have had no checkpoint for 10m 0s.' }
      - { eval_time: 9m, alertname: WebhooksConsumerLag, exp_alerts: [] }
      - eval_time: 10m
        alertname: WebhooksConsumerLag
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: '12000 Kafka records wait to be consumed.' }
      - { eval_time: 14m, alertname: WebhooksBacklog, exp_alerts: [] }
      - eval_time: 15m
        alertname: WebhooksBacklog
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'A delivery has been due for 20m 0s.' }

  - name: archiving fails and then falls behind, and a closed account is not erased
    interval: 1m
    input_series:
      - { series: 'pdfrelay_archive_failing', values: 1x20 0x50 }
      - { series: 'pdfrelay_archive_lag_seconds', values: 600x40 30000x30 }
      - { series: 'pdfrelay_closing_age_seconds', values: 60x10 10800x10 }
    alert_rule_test:
      - { eval_time: 14m, alertname: WebhooksArchiveStalled, exp_alerts: [] }
      - eval_time: 15m
        alertname: WebhooksArchiveStalled
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'Archiving fails or is hours behind, so the database grows.' }
      - { eval_time: 30m, alertname: WebhooksArchiveStalled, exp_alerts: [] }
      - eval_time: 60m
        alertname: WebhooksArchiveStalled
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'Archiving fails or is hours behind, so the database grows.' }
      - { eval_time: 5m, alertname: WebhooksClosingStalled, exp_alerts: [] }
      - eval_time: 15m
        alertname: WebhooksClosingStalled
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'An account that was closed 3h 0m 0s ago is not yet erased.' }

  - name: a segment is altered and restored, and later events are found changed
    interval: 1m
    input_series:
      - { series: 'pdfrelay_archive_damaged_segments', values: 1x10 0x30 }
      - { series: 'pdfrelay_damaged_history_blocks', values: 0x20 1x20 }
    alert_rule_test:
      - eval_time: 6m
        alertname: WebhooksHistoryDamaged
        exp_alerts: &damaged
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'Part of history is missing or altered, so it cannot be read or proved.' }
      - { eval_time: 15m, alertname: WebhooksHistoryDamaged, exp_alerts: [] }
      - { eval_time: 30m, alertname: WebhooksHistoryDamaged, exp_alerts: *damaged }

  - name: one sign-in fails, and later several with none that works
    interval: 1m
    input_series:
      - { series: 'pdfrelay_staff_sign_ins_total{outcome="failed"}', values: 0x10 1x30 4x20 }
      - { series: 'pdfrelay_staff_sign_ins_total{outcome="signed_in"}', values: 0x60 }
    alert_rule_test:
      - { eval_time: 35m, alertname: WebhooksStaffSignInFailing, exp_alerts: [] }
      - eval_time: 50m
        alertname: WebhooksStaffSignInFailing
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: Staff cannot sign in with the company's account. }

  - name: the collector misses one export, and later all of them
    interval: 1m
    input_series:
      - { series: 'pdfrelay_tracing_problems_total', values: 0 1x29 2+12x30 }
    alert_rule_test:
      - { eval_time: 20m, alertname: WebhooksSpansLost, exp_alerts: [] }
      - eval_time: 50m
        alertname: WebhooksSpansLost
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: Spans keep failing to reach the collector. }

  - name: the egress proxy drops one request, and later all of them
    interval: 15s
    input_series:
      - { series: 'pdfrelay_egress_proxy_failures_total', values: 0 1x19 4+3x20 }
    alert_rule_test:
      - { eval_time: 80s, alertname: WebhooksProxyDown, exp_alerts: [] }
      - eval_time: 7m
        alertname: WebhooksProxyDown
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 'The egress proxy is down or refuses us, so nothing is sent.' }

  - name: the mail server goes down
    interval: 15s
    input_series:
      - { series: 'pdfrelay_mail_failures_total{cause="server"}', values: 0x4 3+3x10 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksMailUndelivered, exp_alerts: [] }
      - eval_time: 1m30s
        alertname: WebhooksMailUndelivered
        exp_alerts:
          - exp_labels: { severity: ticket, cause: server }
            exp_annotations: { summary: 'Alert mail to customers fails, because of the server.' }

  - name: a task fails once, and later for good
    interval: 15s
    input_series:
      - { series: 'pdfrelay_task_failing{task="retention"}', values: 1 stale _x2 1x10 }
    alert_rule_test:
      - { eval_time: 45s, alertname: WebhooksTaskFailing, exp_alerts: [] }
      - eval_time: 2m
        alertname: WebhooksTaskFailing
        exp_alerts:
          - exp_labels: { severity: page, task: retention }
            exp_annotations: { summary: 'Background work keeps failing: retention.' }

  - name: the log's reader stops
    interval: 15s
    input_series:
      - { series: 'pdfrelay_log_lines_dropped_total{instance="a"}', values: 0x4 100+100x10 }
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhooksLogDropped, exp_alerts: [] }
      - eval_time: 1m30s
        alertname: WebhooksLogDropped
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'Nothing reads the log of a process, so lines are dropped.' }

  - name: the resolver fails once, and later for good
    interval: 15s
    input_series:
      - { series: 'pdfrelay_host_failures_total{part="dns"}', values: 0 1x19 4+3x20 }
    alert_rule_test:
      - { eval_time: 80s, alertname: WebhooksHostCannotSend, exp_alerts: [] }
      - eval_time: 7m
        alertname: WebhooksHostCannotSend
        exp_alerts:
          - exp_labels: { severity: page, part: dns }
            exp_annotations: { summary: 'Deliveries wait because of a fault on our side: dns.' }

  - name: one witness is down, and another has seen another history
    interval: 1m
    input_series:
      - { series: 'pdfrelay_witness_failing{witness="a.example"}', values: 1x20 }
      - { series: 'pdfrelay_witness_diverged{witness="a.example"}', values: 0x20 }
      - { series: 'pdfrelay_witness_failing{witness="b.example"}', values: 0x20 }
      - { series: 'pdfrelay_witness_diverged{witness="b.example"}', values: 0x4 1x15 }
    alert_rule_test:
      - { eval_time: 4m, alertname: WebhooksWitnessDiverged, exp_alerts: [] }
      - eval_time: 5m
        alertname: WebhooksWitnessDiverged
        exp_alerts:
          - exp_labels: { severity: page, witness: b.example }
            exp_annotations: { summary: The witness b.example has seen another history. }
      - { eval_time: 14m, alertname: WebhooksWitnessFailing, exp_alerts: [] }
      - eval_time: 15m
        alertname: WebhooksWitnessFailing
        exp_alerts:
          - exp_labels: { severity: ticket, witness: a.example }
            exp_annotations: { summary: The witness a.example does not cosign. }
