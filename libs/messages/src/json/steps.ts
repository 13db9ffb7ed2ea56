/** Long work that yields every few milliseconds, so that whoever runs it can let other work go in between. */
export type Steps<Result> = Generator<void, Result, void>;

/** How many bytes of JSON one step covers. */
export const STEP_BYTES = 32 * 1024;
