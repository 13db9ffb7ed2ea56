// What an auditor's machine needs: nothing below imports Nest or opens a database.
export { asCheckpoint, type Checkpoint, checkpointOfNote, originOf, signerOf } from './checkpoint/checkpoint.js';
export type { Trust } from './checkpoint/trust.js';
export { parseJsonObject, readLine, writeClosingLine } from './export/export-line.js';
export { readLines } from './export/read-lines.js';
export { type ExportFile, type ExportReport, verifyExport } from './export/verify-export.js';
export { type Findings } from './findings.js';
export { eventOfLeaf, leafOf } from './tree/leaf.js';
export { parse32Bytes, toBase64 } from './tree/hashes.js';
export { deliveryStateJson, replay, upTo } from './history/fold-delivery.js';
export { cosignatureOf, parseWitnessKey, WITNESS_KEY_FORM, type WitnessKey } from './witnessed/cosignature.js';
export { type Statement, statementOf, subjectOf } from './statement/statement.js';
