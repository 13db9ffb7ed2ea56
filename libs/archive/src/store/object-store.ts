/** Where segments lie. Nothing in it is ever changed or deleted. */
export interface ObjectStore {
  /** Null if there is no such object. */
  get(name: string, signal: AbortSignal): Promise<Buffer | null>;
  /** Stores the whole object durably or not at all. If the name is taken, it leaves what is there. */
  putIfAbsent(name: string, bytes: Buffer, signal: AbortSignal): Promise<void>;
}
