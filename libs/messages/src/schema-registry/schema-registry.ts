import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { errorMessage, Settings, UnavailableError } from '#platform';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { sizeErrors } from '../domain/parse-message-bytes.js';
import { FRAME_BYTES, holdsJson } from '../envelopes/registry-framing.js';
import type { Decoder } from './json-text.js';

const TIMEOUT_MS = 5000;
/** A schema that cannot be had or used is asked for again after this, so that a redrive finds it once it is mended. */
const REFUSAL_LASTS_MS = 10_000;
/** The registry's own codes for no such subject, version or schema. Any other 404 means a wrong URL. */
const NOT_FOUND_CODES = [40401, 40402, 40403];

interface Registered {
  schema: string;
  /** Left out for Avro. */
  schemaType?: string;
  references?: { subject: string; version: number }[];
}

export interface Decoded {
  key: Buffer | null;
  value: Buffer;
  /** Why the record is invalid. Its key and value are then as they came. */
  undecodable?: string;
}

/** A fault of the record or of its schema, which waiting cannot cure. Its message quotes nothing of the record. */
class Undecodable extends Error {}

/** Makes JSON of Avro and Protobuf records, by the schemas of a Confluent-compatible registry. */
@Injectable()
export class SchemaRegistry {
  /** What an id stands for never changes. */
  private readonly decoders = new LRUCache<number, Decoder | Undecodable>({
    max: 1000,
    fetchMethod: (id, _stale, { options }) =>
      this.load(id).catch((error: unknown) => {
        if (!(error instanceof Undecodable)) throw error;
        options.ttl = REFUSAL_LASTS_MS;
        return error;
      }),
    ignoreFetchAbort: true,
  });

  constructor(private readonly settings: Settings) {}

  get isSet(): boolean {
    return this.settings.schemaRegistry !== null;
  }

  /** JSON passes untouched. It throws an `UnavailableError` if the registry cannot say, so that nothing is rejected for that. */
  async decode({ key, value }: Pick<Decoded, 'key' | 'value'>): Promise<Decoded> {
    try {
      const json = await this.toJson(value);
      // A key that is no schema's may begin with a zero too, and a message that names its account does not need it.
      const ownKey = (error: unknown): Buffer | null => {
        if (error instanceof Undecodable) return key;
        throw error;
      };
      const needsKey = key && this.settings.kafkaAccountFrom?.in === 'key';
      return { key: needsKey ? await this.toJson(key).catch(ownKey) : key, value: json };
    } catch (error) {
      if (error instanceof Undecodable) return { key, value, undecodable: error.message };
      throw error;
    }
  }

  private async toJson(bytes: Buffer): Promise<Buffer> {
    const isFramed = bytes[0] === 0 && bytes.length >= FRAME_BYTES && bytes.length <= MESSAGE_LIMITS.messageBytes;
    if (!isFramed || holdsJson(bytes.subarray(FRAME_BYTES))) return bytes;
    const id = bytes.readUInt32BE(1);
    const decoder = await this.decoders.forceFetch(id);
    if (decoder instanceof Undecodable) throw decoder;
    let json: Buffer;
    try {
      json = Buffer.from(decoder(bytes.subarray(FRAME_BYTES)));
    } catch {
      throw new Undecodable(`cannot be decoded by its schema, ${id} in the Schema Registry`);
    }
    const [tooLarge] = sizeErrors(json.length) ?? [];
    if (tooLarge) throw new Undecodable(`as JSON, ${tooLarge.message}`);
    return json;
  }

  private async load(id: number): Promise<Decoder> {
    const registered = await this.get(id, `/schemas/ids/${id}`);
    const texts = await this.withReferences(id, registered, new Set());
    const { schemaType = 'AVRO' } = registered;
    // Broken JSON, which is then reported as any other is.
    if (schemaType === 'JSON') return (bytes) => bytes.toString();
    const make =
      schemaType === 'PROTOBUF'
        ? (await import('./protobuf.js')).protobufDecoder
        : (await import('./avro.js')).avroDecoder;
    try {
      return make(texts);
    } catch (error) {
      throw new Undecodable(
        `has schema ${id}, which cannot be read: ${JSON.stringify(errorMessage(error).slice(0, 200))}`,
      );
    }
  }

  /** Each schema once, after those that it refers to. */
  private async withReferences(id: number, { schema, references }: Registered, seen: Set<string>): Promise<string[]> {
    const texts: string[] = [];
    for (const { subject, version } of references ?? []) {
      const path = `/subjects/${encodeURIComponent(subject)}/versions/${version}`;
      // The decoder has Protobuf's own types already.
      if (seen.has(path) || subject.startsWith('google/protobuf/')) continue;
      texts.push(...(await this.withReferences(id, await this.get(id, `${path}?deleted=true`), seen.add(path))));
    }
    return [...texts, schema];
  }

  private async get(id: number, path: string): Promise<Registered> {
    const { url, login } = this.settings.schemaRegistry ?? {};
    const unavailable = (why: string): Error =>
      new UnavailableError(`the Schema Registry did not give schema ${id}: ${why}`);
    const response = await fetch(`${url}${path}`, {
      headers: login ? { authorization: `Basic ${Buffer.from(login).toString('base64')}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: unknown) => {
      throw unavailable(errorMessage((error instanceof Error && error.cause) || error));
    });
    const body = (await response.json().catch(() => null)) as (Partial<Registered> & { error_code?: number }) | null;
    if (response.ok && typeof body?.schema === 'string') return { ...body, schema: body.schema };
    if (response.status === 404 && NOT_FOUND_CODES.includes(body?.error_code ?? 0)) {
      throw new Undecodable(`has schema ${id}, and the Schema Registry lacks that or one that it refers to`);
    }
    const suspect = [401, 403].includes(response.status) ? 'USERNAME and SCHEMA_REGISTRY_PASSWORD' : 'URL';
    throw unavailable(
      `it answers HTTP ${response.status}${response.status < 500 ? `; check SCHEMA_REGISTRY_${suspect}` : ''}`,
    );
  }
}
