/** As `Promise.all`, but a failure is thrown only once all have ended, so that no work goes on behind it. */
export async function allFinished(work: readonly unknown[]): Promise<void> {
  const failure = (await Promise.allSettled(work)).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
}
