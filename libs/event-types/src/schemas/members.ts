/** Every member of every object in a JSON value, at any depth. */
export function* membersOf(value: unknown): Generator<{ name: string; member: unknown; depth: number }> {
  const waiting = [{ value, depth: 1 }];
  for (const { value: one, depth } of waiting) {
    if (typeof one !== 'object' || one === null) continue;
    for (const [name, member] of Object.entries(one) as [string, unknown][]) {
      yield { name, member, depth };
      waiting.push({ value: member, depth: depth + 1 });
    }
  }
}

/** The names in a JSON Pointer, such as `/a/b`. */
export function stepsOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** How a property is written in a path: `.name`, or quoted if it could be read as something else. */
export function pathStep(name: string): string {
  return /^[\p{L}\p{N}_$-]{1,64}$/u.test(name) ? `.${name}` : `[${JSON.stringify(name.slice(0, 64))}]`;
}
