import protobuf, { type Field, type Namespace, type Type } from 'protobufjs';
import type { JsonObject } from '#event-types/pure';
import { doubleText, floatText, listText, objectText, timeText, type Decoder } from './json-text.js';

const { Enum, MapField, Reader, Root, common, parse, util } = protobuf;

const WELL_KNOWN = ['any', 'duration', 'empty', 'field_mask', 'struct', 'timestamp', 'wrappers'];
/** What a file extends to declare options of its own. They say nothing about a record's bytes. */
const OPTIONS = ['File', 'Message', 'Field', 'Oneof', 'Enum', 'EnumValue', 'Service', 'Method'].reduce(
  (text, part) => `${text} message ${part}Options {}`,
  'package google.protobuf;',
);
const HOLDS_ONE_VALUE = /^\.google\.protobuf\.(\w+Value|Struct)$/;

const messagesIn = (parent: Namespace): Type[] => parent.nestedArray.filter((one) => one instanceof protobuf.Type);

/** `texts` are the files that the last one imports, and then that one. */
export function protobufDecoder(texts: readonly string[]): Decoder {
  const root = new Root();
  for (const name of WELL_KNOWN) root.addJSON(common.get(`google/protobuf/${name}.proto`)?.nested ?? {});
  for (const text of [OPTIONS, ...texts]) parse(text, root, { keepCase: true });
  root.resolveAll();
  // By itself too, since a record names its message by its place in this one file.
  const file = parse(texts.at(-1) ?? '', { keepCase: true });

  return (bytes) => {
    const reader = Reader.create(bytes);
    let found: Namespace | undefined = file.package ? file.root.define(file.package) : file.root;
    const steps = reader.sint32();
    for (let step = 0; found && step < Math.max(steps, 1); step++)
      found = messagesIn(found)[steps === 0 ? 0 : reader.sint32()];
    if (!found) throw new Error('it names a message that the schema does not have');
    const type = root.lookupType(found.fullName);
    // Proto3 cannot tell zero from unset. An unset `id` or `item_events` is left out, but in `data` 0 is a value.
    const isEnvelope = type.fieldsArray.some(({ name }) => /^(data|payload)$/i.test(name));
    return messageText(type, type.decode(reader) as unknown as JsonObject, !isEnvelope);
  };
}

function messageText(type: Type, message: JsonObject, withDefaults: boolean): string {
  const textOf = (field: Field): string => fieldText(field, message[field.name]);
  const isSet = ({ name }: Field): boolean => Object.hasOwn(message, name);
  const fields = type.fieldsArray;
  if (type.fullName === '.google.protobuf.Timestamp') {
    return timeText(Number(String(message.seconds)) * 1000 + Math.floor(Number(message.nanos) / 1e6));
  }
  if (type.fullName === '.google.protobuf.Value') {
    const kind = fields.find(isSet);
    return kind && kind.type !== 'NullValue' ? textOf(kind) : 'null';
  }
  if (HOLDS_ONE_VALUE.test(type.fullName)) return fields.map(textOf).join();
  const hasDefault = (field: Field): boolean =>
    withDefaults && !field.hasPresence && !(field.resolvedType instanceof protobuf.Type);
  return objectText(
    fields.filter((field) => isSet(field) || hasDefault(field)).map((field) => [field.name, textOf(field)]),
  );
}

/** The library keeps a map's 64-bit key as eight characters. */
function longKey(key: string, type: string): string {
  const { hi, lo } = util.LongBits.fromHash(key);
  const bits = (BigInt(hi) << 32n) | BigInt(lo);
  return String(/^(uint|fixed)/.test(type) ? bits : BigInt.asIntN(64, bits));
}

function fieldText(field: Field, value: unknown): string {
  if (field.repeated) return listText((value as unknown[]).map((item) => valueText(field, item)));
  if (!(field instanceof MapField)) return valueText(field, value);
  const keyOf = (key: string): string => (field.keyType.endsWith('64') ? longKey(key, field.keyType) : key);
  return objectText(Object.entries(value as JsonObject).map(([key, item]) => [keyOf(key), valueText(field, item)]));
}

function valueText({ type, resolvedType }: Field, value: unknown): string {
  if (resolvedType instanceof Enum) return JSON.stringify(resolvedType.valuesById[Number(value)] ?? value);
  if (resolvedType) return value === null ? 'null' : messageText(resolvedType, value as JsonObject, true);
  if (type === 'bytes') return JSON.stringify(Buffer.from(value as Uint8Array).toString('base64'));
  if (type === 'float' || type === 'double') return (type === 'float' ? floatText : doubleText)(Number(value));
  return type === 'string' ? JSON.stringify(value) : String(value);
}
