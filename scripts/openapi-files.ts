import openapiTS, { astToString } from 'openapi-typescript';
import { format, resolveConfig } from 'prettier';

export const DOCUMENT_FILE = new URL('../docs/openapi.json', import.meta.url);
export const TYPES_FILE = new URL('../libs/client/src/openapi.ts', import.meta.url);

const TYPES_HEADER = '// Generated from docs/openapi.json by `npm run openapi`. Do not edit.\n\n';

export function renderDocument(document: object): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}

export async function renderTypes(document: object): Promise<string> {
  const types = astToString(await openapiTS(JSON.stringify(document), { silent: true }));
  return format(TYPES_HEADER + types, { ...(await resolveConfig(TYPES_FILE)), parser: 'typescript' });
}
