apiVersion: v2
name: pdfrelay-webhooks
description: Signed, retried and provable webhooks for pdfRelay. Postgres and Kafka are not included.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.27.0-0'
annotations:
  storage-format: '3'
