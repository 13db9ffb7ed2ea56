import type { AwsCredentials, Header, KindRequest } from '../kind.js';

const ADDED_BY_SIGNING = ['authorization', 'x-amz-date', 'x-amz-content-sha256'];

async function loadSdk(): Promise<typeof import('@smithy/signature-v4') & typeof import('@smithy/hash-node')> {
  return { ...(await import('@smithy/signature-v4')), ...(await import('@smithy/hash-node')) };
}
let sdk: ReturnType<typeof loadSdk> | undefined;

export type AwsSigner = (request: KindRequest, at: Date) => Promise<KindRequest>;

/**
 * Signature Version 4, by the AWS SDK's signer alone. Unlike the SDK's clients it looks for credentials nowhere, so the
 * service's own identity cannot be used. `sharedHeaders` are the others that the request will carry.
 */
export function awsSigner(service: string, aws: AwsCredentials, url: URL, sharedHeaders: readonly Header[]): AwsSigner {
  const { region, ...credentials } = aws;
  const { protocol, hostname } = url;
  return async (request, signingDate) => {
    const { SignatureV4, Hash } = await (sdk ??= loadSdk());
    const sha256 = Hash.bind(null, 'sha256');
    const signer = new SignatureV4({ service, region, credentials, sha256, uriEscapePath: false });
    const { method, path, body, contentType } = request;
    const headers = Object.fromEntries([...sharedHeaders, ...request.headers, ['Content-Type', contentType]]);
    const signed = await signer.sign({ method, protocol, hostname, path, headers, body }, { signingDate });
    const added = Object.entries(signed.headers).filter(([name]) => ADDED_BY_SIGNING.includes(name));
    return { ...request, headers: [...request.headers, ...added] };
  };
}
