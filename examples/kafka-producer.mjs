// What a conversion service does when a job ends.
// npm install kafkajs
// KAFKA_BROKERS=localhost:9092 node kafka-producer.mjs ACCOUNT_ID JOB_ID [WEBHOOK_URL]
import kafkajs from 'kafkajs';

const [accountId, jobId, webhookUrl] = process.argv.slice(2);
const { KAFKA_BROKERS, KAFKA_TOPIC = 'job.completed' } = process.env;
if (!KAFKA_BROKERS || !jobId) {
  console.error('Usage: KAFKA_BROKERS=host:port node kafka-producer.mjs ACCOUNT_ID JOB_ID [WEBHOOK_URL]');
  process.exit(2);
}

const message = {
  event: 'job.completed',
  account_id: accountId,
  timestamp: new Date().toISOString(),
  // Without it, the webhook goes to the endpoints that the account has saved.
  webhook_url: webhookUrl,
  data: { job_id: jobId, status: 'completed', pages: 3, size_bytes: 45678, conversion_ms: 1250 },
};

const kafka = new kafkajs.Kafka({ brokers: KAFKA_BROKERS.split(',') });
const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
await producer.connect();
try {
  // When in doubt, send again: a second message for the same job is a duplicate, and is not delivered.
  await producer.send({ topic: KAFKA_TOPIC, acks: -1, messages: [{ key: jobId, value: JSON.stringify(message) }] });
  console.log(`Published job.completed for ${jobId}`);
} finally {
  await producer.disconnect();
}
