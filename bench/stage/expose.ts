/** The child's side of `startRemote`. */
export function expose(methods: Record<string, (...args: never[]) => unknown>): void {
  process.on('message', async ({ name, args }: { name: string; args: never[] }) => {
    process.send?.({ result: await methods[name]?.(...args) });
  });
  process.on('disconnect', () => process.exit());
  process.send?.('ready');
}
