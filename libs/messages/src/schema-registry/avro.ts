import avro, { type Schema, type Type } from 'avsc';
import type { JsonObject } from '#event-types/pure';
import { isObject } from '#platform/pure';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { doubleText, floatText, listText, objectText, timeText, type Decoder } from './json-text.js';

const { ArrayType, LogicalType, LongType, MapType, RecordType, WrappedUnionType } = avro.types;

const UNITS_IN_MS = new Map([
  ['timestamp-millis', 1n],
  ['timestamp-micros', 1000n],
  ['timestamp-nanos', 1_000_000n],
]);

const EXACT_LONG = LongType.__with({
  fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
  fromJSON: BigInt,
  isValid: (value: unknown) => typeof value === 'bigint',
  toBuffer: unused,
  toJSON: unused,
  compare: unused,
});

function unused(): never {
  throw new Error('Avro is only read here');
}

function decimalText(bytes: Buffer, scale: number): string {
  const unscaled = BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`));
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `"${unscaled < 0n ? '-' : ''}${scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`}"`;
}

/** Reads as the JSON text of a time, a day or a decimal. */
class Logical extends LogicalType {
  constructor(
    private readonly meaning: JsonObject,
    options: unknown,
  ) {
    super(meaning as Schema, options);
  }

  protected override _fromValue(value: unknown): string {
    const units = UNITS_IN_MS.get(String(this.meaning.logicalType));
    if (units) return timeText(Number(BigInt(String(value)) / units));
    if (Buffer.isBuffer(value)) return decimalText(value, Number(this.meaning.scale ?? 0));
    return timeText(Number(value) * 86_400_000).replace(/T.*Z/, '');
  }
}

/** `texts` are the schemas that the last one refers to, each after those that it refers to itself. */
export function avroDecoder(texts: readonly string[]): Decoder {
  // avsc believes any length of an array or a map, so a few wrong bytes could fill the memory. Each item is therefore
  // read as a record that begins with a field of no bytes, which counts.
  let itemsLeft = 0;
  class Counted extends LogicalType {
    protected override _fromValue(): null {
      if (--itemsLeft < 0) throw new Error('it claims more items than a message can hold');
      return null;
    }
  }
  const counted = (item: unknown): JsonObject => ({
    type: 'record',
    fields: [
      { name: 'count', type: { type: 'null', logicalType: 'counted' } },
      { name: 'item', type: item },
    ],
  });

  const logical = ['date', 'decimal', ...UNITS_IN_MS.keys()].map((name) => [name, Logical] as const);
  const options = {
    registry: { long: EXACT_LONG },
    logicalTypes: { ...Object.fromEntries(logical), counted: Counted },
    wrapUnions: true,
  };
  const prepare = (_name: string, part: unknown): unknown => {
    if (!isObject(part)) return part;
    if (part.type === 'array' && 'items' in part) return { ...part, items: counted(part.items) };
    if (part.type === 'map' && 'values' in part) return { ...part, values: counted(part.values) };
    // A field's default is for readers of other versions, and would not fit the counted items.
    return { ...part, default: undefined };
  };
  const typeHook = (schema: Schema): Type | undefined =>
    isObject(schema) && schema.type === 'long' && !UNITS_IN_MS.has(String((schema as JsonObject).logicalType))
      ? EXACT_LONG
      : undefined;
  const type = texts
    .map((text) => avro.Type.forSchema(JSON.parse(text, prepare) as Schema, { ...options, typeHook }))
    .at(-1);
  if (!type) throw new Error('there is no schema');
  return (bytes) => {
    itemsLeft = MESSAGE_LIMITS.messageBytes / 2;
    return textOf(type, type.fromBuffer(bytes));
  };
}

function textOf(type: Type, value: unknown): string {
  if (value === null) return 'null';
  if (type instanceof Logical) return value as string;
  const members = value as JsonObject;
  if (type instanceof RecordType) {
    return objectText(type.fields.map((field) => [field.name, textOf(field.type, members[field.name])]));
  }
  if (type instanceof WrappedUnionType) {
    const [[name, inner] = []] = Object.entries(members);
    return textOf(type.types.find(({ branchName }) => branchName === name) ?? type, inner);
  }
  if (type instanceof ArrayType) return listText((value as unknown[]).map((item) => itemText(type.itemsType, item)));
  if (type instanceof MapType) {
    return objectText(Object.entries(members).map(([key, item]) => [key, itemText(type.valuesType as Type, item)]));
  }
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number') return type.typeName === 'float' ? floatText(value) : doubleText(value);
  return JSON.stringify(Buffer.isBuffer(value) ? value.toString('base64') : value);
}

function itemText(counted: Type, value: unknown): string {
  const item = (counted as InstanceType<typeof RecordType>).field('item');
  return textOf(item.type, (value as JsonObject).item);
}
