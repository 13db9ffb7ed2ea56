/**
 * A copy for a cache to keep. A small Buffer is a view of a pool, of 64 KiB on Node 26, and keeps all of that in memory:
 * ten thousand cached secrets would hold 640 MB.
 */
export function unpooled(bytes: Buffer): Buffer {
  return Buffer.from(new Uint8Array(bytes).buffer);
}

/** For the calling thread. A request that hangs keeps its bytes, and so their pool, for as long as it does. */
export function useSmallBufferPools(): void {
  Buffer.poolSize = 8 * 1024;
}
