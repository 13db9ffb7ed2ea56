import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Catalogue, TypeCache } from '#event-types';
import { problem, Problem, sendProblem, UnavailableError, VERSION } from '#platform';
import { addCloudEvents } from './cloud-events.js';
import { addIdempotencyKey } from './idempotency-key.js';
import { addInputRules } from './input-rules.js';
import { messageExamples, messageSchemas } from './message-schemas.js';
import { outgoingHeaders, outgoingRequests } from './outgoing-requests.js';
import { addSharedAnswers, problemResponses } from './shared-answers.js';

const METHODS = ['get', 'put', 'post', 'patch', 'delete'] as const;

const DESCRIPTION = `Signed, retried and provable webhooks for pdfRelay.

Send a key as \`Authorization: Bearer <key>\`. Errors are RFC 9457 problem documents. Lists come newest first, and
\`next_cursor\` leads to the next page. Times are ISO 8601; \`since\` is inclusive and \`until\` exclusive.

The schema \`NewMessage\` is also the value of a Kafka record. The webhooks section shows what customers receive.`;

const TAGS = [
  { name: 'Messages', description: 'Notices from conversion services, and what became of them.' },
  { name: 'Event types', description: 'What can be published and received, and what its `data` holds.' },
  { name: 'Deliveries', description: 'One message on its way to one URL, and the ways to send it again.' },
  { name: 'Endpoints', description: 'The URLs that an account has saved.' },
  { name: 'Accounts', description: "pdfRelay's customers, and their signing secrets." },
  { name: 'Keys', description: 'Who may call this API.' },
  { name: 'Audit', description: 'The history of everything, and proofs that it has not been changed.' },
  { name: 'Health', description: 'How this process is doing. No key is needed.' },
];

export function buildDocument(app: INestApplication, catalogue = new Catalogue()): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('pdfRelay Webhooks')
    .setDescription(DESCRIPTION)
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' })
    .build();
  const components = {
    ...base.components,
    schemas: messageSchemas(catalogue),
    examples: messageExamples(catalogue),
    parameters: outgoingHeaders(),
    responses: problemResponses(),
  };
  const document = SwaggerModule.createDocument(
    app,
    { ...base, components, webhooks: outgoingRequests(catalogue) },
    { extraModels: [Problem], operationIdFactory: (_controller, method) => method },
  );

  for (const [path, item] of Object.entries(document.paths)) {
    for (const method of METHODS) {
      const operation = item[method];
      if (!operation) continue;
      addSharedAnswers(operation, method, path);
      addInputRules(operation, document);
      addIdempotencyKey(operation, method, path);
    }
  }
  addCloudEvents(document, catalogue);
  // In order of path, so that the committed copy does not depend on the order of modules.
  const paths = Object.entries(document.paths).sort(([a], [b]) => (a < b ? -1 : 1));
  const { openapi, info, webhooks } = document;
  return { openapi, info, tags: TAGS, paths: Object.fromEntries(paths), webhooks, components: document.components };
}

/** Serves the document at /openapi.json and Swagger UI at /docs. It is built when asked for, once for each catalogue. */
export function serveOpenApi(app: NestFastifyApplication, publicPath: string): void {
  // Without `servers`, Swagger UI and generated clients would call the root, which a proxy may not pass on.
  const servers = publicPath ? [{ url: publicPath }] : undefined;
  let built: { revision: string; document: OpenAPIObject } | undefined;
  app
    .getHttpAdapter()
    .getInstance()
    .get('/openapi.json', async (_request, reply) => {
      // While the database is down, the last one that was built will do.
      const types = await app
        .get(TypeCache)
        .current()
        .catch((error: unknown) => {
          if (!(error instanceof UnavailableError)) throw error;
        });
      if (types && types.catalogue.revision !== built?.revision) {
        built = { revision: types.catalogue.revision, document: { ...buildDocument(app, types.catalogue), servers } };
      }
      if (built) await reply.send(built.document);
      else sendProblem(reply, problem(503, 'The event types cannot be read while the database is unavailable.'));
    });
  SwaggerModule.setup(
    'docs',
    app,
    { openapi: '3.1.0', info: { title: '', version: VERSION }, paths: {} },
    {
      raw: false,
      swaggerUrl: `${publicPath}/openapi.json`,
      customSiteTitle: 'pdfRelay Webhooks API',
      customCss: '.swagger-ui .topbar { display: none }',
      // Swagger UI would otherwise ask an outside validator for a badge. With no `spec`, it fetches the document.
      swaggerOptions: { validatorUrl: null, spec: '' },
    },
  );
}
