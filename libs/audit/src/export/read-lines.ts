const MAX_LINE_LENGTH = 16 * 1024 * 1024;

export interface Lines {
  readonly lines: readonly string[];
  /** The input ended without a newline, so its last line may have been cut. */
  readonly unterminated: boolean;
}

/**
 * Splits at LF or CRLF only, a chunk's lines at a time; node:readline also splits at characters that JSON allows
 * inside a string. Takes the UTF-16 that Windows PowerShell's `>` writes, and drops a byte order mark.
 */
export async function* readLines(input: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Lines> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = '';
  for await (const chunk of input) {
    decoder ??= new TextDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? 'utf-16le' : 'utf-8');
    const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    if (rest.length > MAX_LINE_LENGTH) throw new Error('This is not an export: it has a line of more than 16 MiB.');
    yield { lines: lines.map((line) => (line.endsWith('\r') ? line.slice(0, -1) : line)), unterminated: false };
  }
  rest += decoder?.decode() ?? '';
  if (rest !== '') yield { lines: [rest], unterminated: true };
}
