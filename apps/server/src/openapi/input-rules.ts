import type { OpenAPIObject, OperationObject, ReferenceObject, SchemaObject } from '@nestjs/swagger';
import { ACCOUNT_ID, HEADER_NAME, HEADER_VALUE, PAGE_URL, TEXT, TIME, WEBHOOK_URL } from './patterns.js';

/** What handlers check of a field with this name, beyond what its decorator states. */
const RULES_BY_NAME: Record<string, object> = {
  account_id: { pattern: ACCOUNT_ID },
  id: { minLength: 1, maxLength: 512 },
  url: { pattern: WEBHOOK_URL, maxLength: 2048 },
  token_url: { pattern: WEBHOOK_URL, maxLength: 2048 },
  return_url: { pattern: PAGE_URL },
  headers: {
    maxProperties: 20,
    propertyNames: { pattern: HEADER_NAME },
    additionalProperties: { type: 'string', pattern: HEADER_VALUE, maxLength: 4096 },
  },
};

/** What handlers check of a body's fields together. */
const RULES_BY_SCHEMA: Record<string, object> = {
  NewApiKey: {
    if: { properties: { role: { const: 'account' } } },
    then: { required: ['account_id'], properties: { account_id: { type: 'string' } } },
    else: { properties: { account_id: { type: 'null' } } },
  },
};

/** Adds the rules that hold only for input, so that the document accepts nothing that is refused for its shape. */
export function addInputRules(operation: OperationObject, document: OpenAPIObject): void {
  for (const parameter of operation.parameters ?? []) {
    if ('in' in parameter && parameter.schema && !('$ref' in parameter.schema)) {
      addFieldRules(parameter.name, parameter.schema);
    }
  }

  const { requestBody } = operation;
  if (!requestBody || '$ref' in requestBody) return;
  const reference = requestBody.content['application/json']?.schema;
  if (!reference || !('$ref' in reference)) return;
  // No body is the same as `{}`, so one whose fields are all optional is optional itself.
  if (!addObjectRules(reference, document).required) requestBody.required = false;
}

/** Reaches the objects in its fields too, and returns the schema that the reference names. */
function addObjectRules({ $ref }: ReferenceObject, document: OpenAPIObject): SchemaObject {
  const name = $ref.replace(/.*\//, '');
  const object = document.components?.schemas?.[name] as SchemaObject;
  Object.assign(object, { additionalProperties: false }, RULES_BY_SCHEMA[name]);
  for (const [field, schema] of Object.entries(object.properties ?? {})) {
    if ('$ref' in schema) continue;
    addFieldRules(field, schema);
    for (const choice of schema.anyOf ?? schema.allOf ?? []) if ('$ref' in choice) addObjectRules(choice, document);
  }
  return object;
}

function addFieldRules(name: string, schema: SchemaObject): void {
  Object.assign(schema, RULES_BY_NAME[name]);
  const types = [schema.type].flat();
  if (types.includes('string') && !schema.enum) schema.pattern ??= schema.format === 'date-time' ? TIME : TEXT;
  if (types.includes('integer')) {
    schema.minimum ??= 0;
    schema.maximum ??= Number.MAX_SAFE_INTEGER;
  }
}
