import { createPrivateKey } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadSettings } from '#platform';
import { createCertificates, type Certificates } from '../harness/certificates.js';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  createTopic,
  freePort,
  newCustomer,
  startKafka,
  startServer,
  temporaryFolder,
  TEST_ENV,
  waitFor,
  withAdmin,
  type Env,
  type Kafka,
  type Topic,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { consume } from './kafka-consume.js';
import { AUDIENCE, CLIENT, startTokenServer, type TokenServer } from './token-server.js';

cleanUpAfterEachTest();

const OAUTH = 'org.apache.kafka.common.security.oauthbearer';

function save(content: string): string {
  const path = join(temporaryFolder('sign-in'), 'file');
  writeFileSync(path, content);
  return path;
}

/** Only reads them: nothing connects. */
const kafkaSettings = (env: Env) =>
  loadSettings({ ...TEST_ENV, DATABASE_URL: 'postgres://', KAFKA_BROKERS: 'localhost:1', ...env }).kafka!;

describe.skipIf(lacks('own-kafka', 'openssl'))('signing in to Kafka', () => {
  let certificates: Certificates;
  let tokens: TokenServer;
  let kafka: Kafka;
  let withCertificate: Env;
  let withOAuth: Env;

  beforeAll(async () => {
    certificates = createCertificates();
    tokens = await startTokenServer();
    const { ca, good } = certificates;
    const listeners = { SSL: `127.0.0.1:${await freePort()}`, SASL_SSL: `127.0.0.1:${await freePort()}` };
    kafka = await startKafka({
      listeners,
      jvmFlags: [`-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=${tokens.keysUrl}`],
      properties: {
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'super.users': 'User:ANONYMOUS',
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': save(good.key + good.cert),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': ca.certFile,
        'listener.name.ssl.ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'OAUTHBEARER',
        'sasl.oauthbearer.jwks.endpoint.url': tokens.keysUrl,
        'sasl.oauthbearer.expected.audience': AUDIENCE,
        'listener.name.sasl_ssl.oauthbearer.sasl.jaas.config': `${OAUTH}.OAuthBearerLoginModule required;`,
        'listener.name.sasl_ssl.oauthbearer.sasl.server.callback.handler.class': `${OAUTH}.OAuthBearerValidatorCallbackHandler`,
        // With this, the broker ends a session when its token expires.
        'connections.max.reauth.ms': 3_600_000,
      },
    });
    withCertificate = {
      KAFKA_BROKERS: listeners.SSL,
      KAFKA_SSL_CA_FILE: ca.certFile,
      KAFKA_SSL_CERT_FILE: good.certFile,
      KAFKA_SSL_KEY_FILE: good.keyFile,
    };
    withOAuth = {
      KAFKA_BROKERS: listeners.SASL_SSL,
      KAFKA_SSL_CA_FILE: ca.certFile,
      KAFKA_SASL_MECHANISM: 'oauthbearer',
      KAFKA_OAUTH_TOKEN_URL: tokens.tokenUrl,
      KAFKA_OAUTH_CLIENT_ID: CLIENT.id,
      KAFKA_OAUTH_CLIENT_SECRET: CLIENT.secret,
    };
  }, 300_000);

  afterAll(async () => {
    certificates.remove();
    await tokens.close();
  });

  /** Nobody else may read it, so consuming it shows who the broker takes the service for. */
  async function topicOf(user: string): Promise<Topic> {
    const topic = await createTopic({ brokers: kafka.brokers });
    const { AclResourceTypes, ResourcePatternTypes, AclOperationTypes, AclPermissionTypes } = kafkajs;
    const acl = [
      { resourceType: AclResourceTypes.GROUP, resourceName: topic.groupId },
      { resourceType: AclResourceTypes.TOPIC, resourceName: topic.name },
    ].map((resource) => ({
      ...resource,
      resourcePatternType: ResourcePatternTypes.LITERAL,
      principal: `User:${user}`,
      host: '*',
      operation: AclOperationTypes.READ,
      permissionType: AclPermissionTypes.ALLOW,
    }));
    await withAdmin((admin) => admin.createAcls({ acl }), kafka.brokers);
    return topic;
  }

  /** Gives all that the server printed. */
  async function expectDelivery(topic: Topic, env: Env): Promise<string> {
    const server = await startServer({ env: { ...topic.env, ...env } });
    const customer = await newCustomer(server);
    await topic.produce([customer.job('job_1')]);
    await topic.consumed();

    expect(await customer.receivedJobs()).toEqual(['job_1']);
    expect((await server.stop()).code).toBe(0);
    return server.process.output;
  }

  const connectionOf = (env: Env) => {
    const { brokers, ssl, sslCa, clientCertificate, sasl } = kafkaSettings(env);
    return { brokers, ssl, sslCa, clientCertificate, sasl };
  };

  it('works with a client certificate, also in files that were saved on Windows', async () => {
    const asOnWindows = (pem: string) => save(`\ufeff${pem.replaceAll('\n', '\r\n')}`);
    await expectDelivery(await topicOf('CN=pdfrelay-test-good'), {
      ...withCertificate,
      KAFKA_SSL_CERT_FILE: asOnWindows(certificates.good.cert),
      KAFKA_SSL_KEY_FILE: asOnWindows(certificates.good.key),
    });
  });

  it('works with OAuth and a secret in a file, and its connections share their tokens', async () => {
    const before = tokens.requests.length;
    const output = await expectDelivery(await topicOf(CLIENT.id), {
      ...withOAuth,
      KAFKA_OAUTH_CLIENT_SECRET: undefined,
      KAFKA_OAUTH_CLIENT_SECRET_FILE: save(`${CLIENT.secret}\n`),
      KAFKA_OAUTH_SCOPE: 'consume',
      KAFKA_OAUTH_AUDIENCE: AUDIENCE,
      KAFKA_OAUTH_EXTENSIONS: 'logicalCluster=c-1, identityPoolId=p-1',
      LOG_LEVEL: 'debug',
    });

    // One to find a broker that answers, and one for the session.
    const request = { grant_type: 'client_credentials', scope: 'consume', audience: AUDIENCE };
    expect(tokens.requests.slice(before)).toEqual([request, request]);
    expect(output).not.toContain(CLIENT.secret);
    expect(output).not.toContain('eyJ');
  });

  it('goes on past the end of a token without leaving the group', async ({ onTestFinished }) => {
    tokens.lifeSeconds = 10;
    onTestFinished(() => void (tokens.lifeSeconds = 3600));
    const topic = await topicOf(CLIENT.id);
    const { stored, logs } = consume(topic, connectionOf(withOAuth), onTestFinished);
    await topic.produce(['first']);
    await topic.consumed();
    const expiry = Date.now() + tokens.lifeSeconds * 1000;
    await waitFor(() => Date.now() > expiry, { what: 'the first tokens to expire' });
    await topic.produce(['second']);
    await topic.consumed();

    expect(logs.map(({ msg, cause }) => cause ?? msg)).toEqual(['consuming from Kafka']);
    expect(stored).toEqual(['first', 'second']);
  });

  const certificateOf = (name: 'expired' | 'selfSigned'): Env => ({
    ...withCertificate,
    KAFKA_SSL_CERT_FILE: certificates[name].certFile,
    KAFKA_SSL_KEY_FILE: certificates[name].keyFile,
  });

  it.for<[string, () => Env | Promise<Env>, RegExp]>([
    ['no certificate', () => ({ ...withCertificate, KAFKA_SSL_CERT_FILE: '', KAFKA_SSL_KEY_FILE: '' }), /certificate/],
    ['an expired certificate', () => certificateOf('expired'), /certificate/],
    ['a certificate of another authority', () => certificateOf('selfSigned'), /certificate/],
    ['a wrong secret', () => ({ ...withOAuth, KAFKA_OAUTH_CLIENT_SECRET: 'wrong' }), /no token.*401: invalid_client$/],
    ['a token for others', () => ({ ...withOAuth, KAFKA_OAUTH_AUDIENCE: 'others' }), /refused.*\(invalid_token\)/],
    [
      'a token server that is away',
      async () => ({ ...withOAuth, KAFKA_OAUTH_TOKEN_URL: `http://127.0.0.1:${await freePort()}/token` }),
      /no token.*connection was refused$/,
    ],
  ])('with %s fails, and the log says why', async ([, env, cause], { onTestFinished }) => {
    const topic = await topicOf(CLIENT.id);
    const { consumer, logs } = consume(topic, connectionOf(await env()), onTestFinished);
    await waitFor(() => logs.length > 0);

    expect(logs[0]).toMatchObject({ cause: expect.stringMatching(cause) });
    expect(consumer.problem()).not.toBeNull();
  });

  it('quotes nothing of a bad answer from the token server, and recovers when it is good', async ({
    onTestFinished,
  }) => {
    const body = JSON.stringify({ error: `bad ${CLIENT.secret}`, error_description: CLIENT.secret });
    const gateway = await startReceiver({ status: 400, body });
    onTestFinished(() => gateway.close());
    const topic = await topicOf(CLIENT.id);
    const { logs } = consume(topic, connectionOf({ ...withOAuth, KAFKA_OAUTH_TOKEN_URL: gateway.url }), onTestFinished);
    const logged = (pattern: RegExp) => waitFor(() => logs.some(({ cause }) => pattern.test(String(cause))));

    await logged(/token URL answered 400$/);
    gateway.respond({ status: 200, body: '<html>Sign in</html>' });
    await logged(/not with JSON .* usable access_token$/);
    gateway.respond(async ({ headers: { authorization = '', 'content-type': type = '' }, body }) => {
      const headers = { authorization, 'content-type': type };
      const answer = await fetch(tokens.tokenUrl, { method: 'POST', headers, body: body.toString() });
      return { status: answer.status, body: await answer.text() };
    });
    await topic.produce(['first']);
    await topic.consumed();
  });

  it('takes a certificate to mean TLS', () => {
    expect(kafkaSettings({ ...withCertificate, KAFKA_SSL_CA_FILE: '' }).ssl).toBe(true);
  });

  it.each<[RegExp, () => Env]>([
    [/^KAFKA_SSL_KEY_FILE is required with/, () => ({ ...withCertificate, KAFKA_SSL_KEY_FILE: '' })],
    [/^KAFKA_SSL_CERT_FILE is required with/, () => ({ ...withCertificate, KAFKA_SSL_CERT_FILE: '' })],
    [/^KAFKA_SSL_CERT_FILE must be/, () => ({ ...withCertificate, KAFKA_SSL_CERT_FILE: certificates.good.keyFile })],
    [/must hold the key of/, () => ({ ...withCertificate, KAFKA_SSL_KEY_FILE: certificates.ca.keyFile })],
    [/not encrypted/, () => ({ ...withCertificate, KAFKA_SSL_KEY_FILE: save(encrypted(certificates.good.key)) })],
    [/^KAFKA_SSL must not be false/, () => ({ ...withCertificate, KAFKA_SSL: 'false' })],
    [/^KAFKA_OAUTH_CLIENT_SECRET is required/, () => ({ ...withOAuth, KAFKA_OAUTH_CLIENT_SECRET: '' })],
    [/^KAFKA_SASL_MECHANISM must be oauthbearer/, () => ({ ...withOAuth, KAFKA_SASL_MECHANISM: '' })],
    [/^KAFKA_SASL_USERNAME is not used/, () => ({ ...withOAuth, KAFKA_SASL_USERNAME: 'user' })],
    [/no user name or password$/, () => ({ ...withOAuth, KAFKA_OAUTH_TOKEN_URL: 'http://a:b@localhost:1' })],
    [/^KAFKA_OAUTH_EXTENSIONS must be/, () => ({ ...withOAuth, KAFKA_OAUTH_EXTENSIONS: 'pool' })],
  ])('refuses to start when %s', (error, env) => {
    expect(() => kafkaSettings(env())).toThrow(error);
  });
});

function encrypted(key: string): string {
  const options = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'a passphrase' } as const;
  return createPrivateKey(key).export(options).toString();
}
