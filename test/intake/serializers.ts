import { fileURLToPath } from 'node:url';
import { SchemaRegistry } from '@kafkajs/confluent-schema-registry';
import { Kafka, type CloudEvent } from 'cloudevents';
import type { Message } from 'kafkajs';
import { runKafkaTool } from '../harness/index.js';
import { startReceiver } from '../harness/receiver.js';

const SCHEMAS = {
  JSON: JSON.stringify({ type: 'object' }),
  AVRO: JSON.stringify({ type: 'record', name: 'Job', fields: [{ name: 'job_id', type: 'string' }] }),
  PROTOBUF: 'syntax = "proto3"; message Job { string job_id = 1; }',
};

/** Serialises with the Schema Registry client. The registry that it asks for the schema is a stand-in on loopback. */
export async function withRegistry(schemaType: keyof typeof SCHEMAS, value: object): Promise<Buffer> {
  const body = JSON.stringify({ schemaType, schema: SCHEMAS[schemaType] });
  const registry = await startReceiver({ status: 200, headers: { 'content-type': 'application/json' }, body });
  try {
    return await new SchemaRegistry({ host: registry.origin }).encode(123, value);
  } finally {
    await registry.close();
  }
}

/** Records from Kafka Connect's own converter, with the account in their key. */
export async function withConnect(accountId: string): Promise<Message[]> {
  const source = fileURLToPath(new URL('ConnectRecords.java', import.meta.url));
  const [key, ...values] = (await runKafkaTool(source, [accountId])).split('\n').filter((line) => /^["{]/.test(line));
  return values.map((value) => ({ key, value }));
}

/** The CloudEvents SDK leaves it to the producer to turn header values and binary data into text. */
export function withCloudEvents(mode: 'structured' | 'binary', event: CloudEvent<unknown>): Message {
  const { headers, value } = Kafka[mode](event);
  const given = Object.entries(headers).filter(([, header]) => header !== undefined);
  return {
    headers: Object.fromEntries(given.map(([name, header]) => [name, String(header)])),
    value: typeof value === 'string' ? value : JSON.stringify(value),
  };
}
