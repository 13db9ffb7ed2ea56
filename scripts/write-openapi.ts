import { writeFile } from 'node:fs/promises';
import { describeApi } from '#server';
import { DOCUMENT_FILE, renderDocument, renderTypes, TYPES_FILE } from './openapi-files.js';

const document = await describeApi();
await writeFile(DOCUMENT_FILE, renderDocument(document));
await writeFile(TYPES_FILE, await renderTypes(document));
