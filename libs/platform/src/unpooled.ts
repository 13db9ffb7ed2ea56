/** A copy for a cache to keep. A small Buffer is a view of a pool, and would keep all of that in memory. */
export function unpooled(bytes: Buffer): Buffer {
  return Buffer.from(new Uint8Array(bytes).buffer);
}

/** For the calling thread. A request that hangs keeps its bytes, and so their pool, which on Node 26 has 64 KiB. */
export function useSmallBufferPools(): void {
  Buffer.poolSize = 8 * 1024;
}
