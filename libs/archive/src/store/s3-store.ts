import { hash } from 'node:crypto';
import { GetObjectCommand, NoSuchKey, PutObjectCommand, S3Client, S3ServiceException } from '@aws-sdk/client-s3';
import { retry } from '#platform';
import type { ObjectStore } from './object-store.js';

const [CONFLICT, PRECONDITION_FAILED, NOT_IMPLEMENTED] = [409, 412, 501];
/** Amazon answers 409 while another write of the name is under way. Some stores answer it to any condition. */
const TRIES_ON_CONFLICT = 3;

function statusOf(error: unknown): number | undefined {
  if (!(error instanceof S3ServiceException)) return undefined;
  return error.name === 'NotImplemented' ? NOT_IMPLEMENTED : error.$metadata.httpStatusCode;
}

/** Credentials, region and endpoint come from the AWS SDK's own variables and files. */
export class S3Store implements ObjectStore {
  // Servers other than Amazon's seldom have a host name for each bucket.
  private readonly client = new S3Client({
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    // Many stores refuse the SDK's CRC32. All take Content-MD5, which object lock is content with.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
  private readonly bucket: string;
  private readonly folders: string[];

  /** `location` is `bucket/prefix`. */
  constructor(location: string) {
    [this.bucket = '', ...this.folders] = location.split('/');
  }

  async get(name: string, abortSignal: AbortSignal): Promise<Buffer | null> {
    try {
      const { Body } = await this.client.send(new GetObjectCommand(this.addressOf(name)), { abortSignal });
      return Buffer.from((await Body?.transformToByteArray()) ?? []);
    } catch (error) {
      if (error instanceof NoSuchKey) return null;
      throw error;
    }
  }

  async putIfAbsent(name: string, Body: Buffer, abortSignal: AbortSignal): Promise<void> {
    const object = {
      ...this.addressOf(name),
      Body,
      ContentType: 'application/gzip',
      ContentMD5: hash('md5', Body, 'base64'),
    };
    try {
      await retry(() => this.client.send(new PutObjectCommand({ ...object, IfNoneMatch: '*' }), { abortSignal }), {
        hurry: abortSignal,
        onFailure: (error, failures) => {
          if (statusOf(error) !== CONFLICT || failures === TRIES_ON_CONFLICT) throw error;
        },
      });
    } catch (error) {
      if (statusOf(error) === PRECONDITION_FAILED) return;
      if (statusOf(error) !== CONFLICT && statusOf(error) !== NOT_IMPLEMENTED) throw error;
      // This store cannot be asked to keep what is there. The archiver's lease keeps other writers out between these two.
      if (!(await this.get(name, abortSignal))) await this.client.send(new PutObjectCommand(object), { abortSignal });
    }
  }

  private addressOf(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: [...this.folders, name].join('/') };
  }
}
