import { GetObjectCommand, NoSuchKey, PutObjectCommand, S3Client, S3ServiceException } from '@aws-sdk/client-s3';
import type { ObjectStore } from './object-store.js';

const PRECONDITION_FAILED = 412;

/** Credentials, region and endpoint come from the AWS SDK's own variables and files. */
export class S3Store implements ObjectStore {
  // Servers other than Amazon's seldom have a host name for each bucket.
  private readonly client = new S3Client({
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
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
    const put = new PutObjectCommand({
      ...this.addressOf(name),
      Body,
      ContentType: 'application/gzip',
      IfNoneMatch: '*',
    });
    try {
      await this.client.send(put, { abortSignal });
    } catch (error) {
      if (!(error instanceof S3ServiceException && error.$metadata.httpStatusCode === PRECONDITION_FAILED)) throw error;
    }
  }

  private addressOf(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: [...this.folders, name].join('/') };
  }
}
