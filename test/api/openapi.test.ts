import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { DOCUMENT_FILE, renderDocument, renderTypes, TYPES_FILE } from '../../scripts/openapi-files.js';
import { Api } from '../harness/index.js';
import { bodyOf, useService } from './service.js';

const service = useService();

test('the committed document and client types are those of the running server (if not: npm run openapi)', async () => {
  const { document } = service.api;
  expect(await readFile(DOCUMENT_FILE, 'utf8')).toBe(renderDocument(document));
  expect(await readFile(TYPES_FILE, 'utf8')).toBe(await renderTypes(document));
});

test('every operation has a summary, an id of its own, and a schema for each answer with a body', () => {
  const { operations } = service.api;
  expect(new Set(operations.map(({ spec }) => spec.operationId)).size).toBe(operations.length);
  for (const { method, path, spec } of operations) {
    const bare = Object.entries(spec.responses).filter(
      ([status, response]) => status !== '204' && !service.api.resolve(response).content,
    );
    expect({ method, path, summary: spec.summary, bare }).toEqual({
      method,
      path,
      summary: expect.any(String),
      bare: [],
    });
  }
});

test('the example of each type is accepted, and arrives as its webhook says', async () => {
  const { api } = service;
  const examples = Object.entries<any>(api.document.components.examples);
  const types = examples.map(([event]) => event);
  expect([...types, 'destination.failing', 'destination.recovered']).toEqual(Object.keys(api.document.webhooks));
  expect(types).toHaveLength(4);
  const account = await service.newAccount();
  const { receiver } = await account.addEndpoint(200, { event_types: types });

  for (const [event, { value }] of examples) {
    expect(api.misfit('NewMessage', value)).toBeNull();
    expect(api.misfit('NewMessage', { ...value, data: {} })).not.toBeNull();
    await bodyOf(202, api.post('/v1/messages', { ...value, account_id: account.id }));

    const [request] = await receiver.waitFor(1, ({ json }) => json.event === event);
    const { parameters, requestBody } = api.document.webhooks[event].post;
    expect(api.resolve(requestBody.content['application/json'].schema).examples).toEqual([request.json]);
    expect(api.misfit('WebhookPayload', request.json)).toBeNull();
    const documented = parameters.map((parameter: object) => api.resolve(parameter).name.toLowerCase());
    expect(
      Object.keys(request.headers)
        .filter((name) => /^(x-|webhook-)/.test(name))
        .sort(),
    ).toEqual(documented.sort());
  }
});

test('/docs needs no key, and everything that it loads comes from the service', async () => {
  const anyone = new Api(service.server.url);
  const page = await bodyOf(200, anyone.get('/docs', { key: null }));
  const assets = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, link]) => new URL(link, `${anyone.url}/docs`));
  expect(assets.length).toBeGreaterThan(3);
  for (const asset of assets) {
    expect(asset.origin).toBe(anyone.url);
    await bodyOf(200, anyone.get(asset.pathname, { key: null }));
  }
  expect(await bodyOf(200, anyone.get('/docs/swagger-ui-init.js'))).toContain('"validatorUrl": null');
});
