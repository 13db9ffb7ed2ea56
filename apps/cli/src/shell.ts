/** Words as a line that a POSIX shell splits into the same words again. */
export function shellLine(...words: string[]): string {
  return words
    .map((word) => (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(' ');
}

/** A line that runs this very program from any folder, whether it is installed or a clone. */
export function ownCommandLine(...words: string[]): string {
  return shellLine('node', process.argv[1] ?? 'bin/pdfrelay-webhooks.js', ...words);
}
