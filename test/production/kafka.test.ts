import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { beforeAll, describe, expect, it } from 'vitest';
import { createCertificates } from '../harness/certificates.js';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  createTopic,
  freePort,
  newCustomer,
  onCleanUp,
  scrape,
  startKafka,
  startServer,
  temporaryFolder,
  waitFor,
  withAdmin,
  type Env,
  type Kafka,
  type Topic,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

cleanUpAfterEachTest();

const PASSWORD = 'a-password-for-tests';
const LOGIN = 'org.apache.kafka.common.security';

describe.skipIf(lacks('own-kafka', 'openssl'))('Kafka with TLS, a private authority and SASL', () => {
  let kafka: Kafka;
  let secured: Env;

  beforeAll(async () => {
    const certificates = createCertificates();
    onCleanUp(certificates.remove);
    const keystore = join(temporaryFolder('keystore'), 'broker.pem');
    writeFileSync(keystore, certificates.good.key + certificates.good.cert);
    const address = `127.0.0.1:${await freePort()}`;
    const scram = ['SCRAM-SHA-256', 'SCRAM-SHA-512'];
    const login = (mechanism: string) => `listener.name.sasl_ssl.${mechanism}.sasl.jaas.config`;
    kafka = await startKafka({
      listeners: { SASL_SSL: address },
      properties: {
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'super.users': 'User:ANONYMOUS',
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': keystore,
        'sasl.enabled.mechanisms': ['PLAIN', ...scram].join(','),
        [login('plain')]: `${LOGIN}.plain.PlainLoginModule required user_webhooks="${PASSWORD}";`,
        [login('scram-sha-256')]: `${LOGIN}.scram.ScramLoginModule required;`,
        [login('scram-sha-512')]: `${LOGIN}.scram.ScramLoginModule required;`,
      },
      formatArguments: scram.flatMap((name) => ['--add-scram', `${name}=[name=webhooks,password=${PASSWORD}]`]),
    });
    secured = {
      KAFKA_BROKERS: address,
      KAFKA_SSL: 'true',
      KAFKA_SSL_CA_FILE: certificates.ca.certFile,
      KAFKA_SASL_MECHANISM: 'scram-sha-512',
      KAFKA_SASL_USERNAME: 'webhooks',
      KAFKA_SASL_PASSWORD: PASSWORD,
    };
  });

  /** The only rights that the service gets. */
  async function allowRead({ name, groupId }: Topic): Promise<void> {
    const { AclResourceTypes, ResourcePatternTypes, AclOperationTypes, AclPermissionTypes } = kafkajs;
    const acl = [
      { resourceType: AclResourceTypes.GROUP, resourceName: groupId },
      { resourceType: AclResourceTypes.TOPIC, resourceName: name },
    ].map((resource) => ({
      ...resource,
      resourcePatternType: ResourcePatternTypes.LITERAL,
      principal: 'User:webhooks',
      host: '*',
      operation: AclOperationTypes.READ,
      permissionType: AclPermissionTypes.ALLOW,
    }));
    await withAdmin((admin) => admin.createAcls({ acl }), kafka.brokers);
  }

  it.each(['scram-sha-512', 'scram-sha-256', 'plain'])(
    'is consumed with %s, once the user may read',
    async (KAFKA_SASL_MECHANISM) => {
      const topic = await createTopic({ brokers: kafka.brokers });
      const server = await startServer({ env: { ...topic.env, ...secured, KAFKA_SASL_MECHANISM } });
      const customer = await newCustomer(server);

      await topic.produce([customer.job('job_1')]);
      await waitFor(() => server.logs.some((line) => line.topic === topic.name && /does not let/.test(line.cause)));
      expect((await scrape(server))[`kafka_topic_unreadable{topic="${topic.name}",reason="forbidden"}`]).toBe(1);
      await allowRead(topic);
      await topic.consumed();

      expect(await customer.receivedJobs()).toEqual(['job_1']);
      expect((await server.stop()).code).toBe(0);
    },
  );

  it.each([
    ['a wrong password', { KAFKA_SASL_PASSWORD: 'not-the-password' }, /authentication failed/i],
    ['an unknown authority', { KAFKA_SSL_CA_FILE: undefined }, /certificate/],
  ])('with %s shows Kafka as down, and the log says why', async (_, wrong, cause) => {
    const server = await startServer({ env: { ...secured, ...wrong } });

    await waitFor(() => server.logs.some((line) => cause.test(line.cause)));
    const { status, body } = await server.get('/health/ready');

    expect(status).toBe(200);
    expect(body.checks).toEqual({ database: 'up', kafka: 'down' });
    expect(server.process.output).not.toContain(server.env.KAFKA_SASL_PASSWORD);
    expect((await server.stop()).code).toBe(0);
  });
});
