import { describe, expect, it } from 'vitest';
import { parseEnvFile } from './env-file.js';

const CLEAN = { DATABASE_URL: 'postgres://db/x?a=b', PORT: '80' };
const [FIRST, SECOND] = ['DATABASE_URL=postgres://db/x?a=b', 'PORT=80'];

describe('a .env file', () => {
  it.each([
    ['a byte order mark', `\ufeff${FIRST}\n${SECOND}`],
    ['a byte order mark before a comment', `\ufeff# settings\n${FIRST}\n${SECOND}`],
    ['a line of only spaces', `   \n${FIRST}\n\t\n${SECOND}\n`],
    ['Windows line ends', `${FIRST}\r\n${SECOND}\r\n`],
    ['carriage returns alone', `${FIRST}\r${SECOND}\r`],
    ['export, indentation and spaces', `export ${FIRST}  \n  PORT = 80`],
    ['comments after values', `${FIRST} # it's #1\nPORT="80"# "web"`],
    ['a comment in another encoding', `# caf\ufffd\n${FIRST}\n${SECOND}`],
  ])('with %s gives the same as a clean one', (_, text) => {
    expect(parseEnvFile(text, '.env')).toEqual(CLEAN);
  });

  it('keeps a # in quotes, a value of several lines, and an empty value', () => {
    expect(parseEnvFile(`A='x#1'\nB="one\n# two\nC=3"\nD=\nE= # none\nF=it's`, '.env')).toEqual({
      A: 'x#1',
      B: 'one\n# two\nC=3',
      D: '',
      E: '',
      F: "it's",
    });
  });

  it.each([
    ['KEY=secret#0123', 'put the value in quotes'],
    ['KEY=#secret', 'put the value in quotes'],
    ['KEY="secret\nNEXT="x"', 'not closed'],
    ['KEY="secret" more', 'text after the closing quote'],
    ['KEY=“secret”', 'typographic quotes'],
    ['KEY secret', 'neither NAME=value nor a comment'],
    ['set KEY=secret', 'neither NAME=value nor a comment'],
    ['$env:KEY="secret"', 'neither NAME=value nor a comment'],
    [Buffer.from('\ufeffKEY=secret', 'utf16le').toString(), 'save the file as UTF-8'],
    [Buffer.from('KEY=secreté', 'latin1').toString(), 'save the file as UTF-8'],
  ])('stops at %j, naming the line and not the value', (line, advice) => {
    const read = () => parseEnvFile(`A="1\n2"\n${line}\n`, '.env');

    expect(read).toThrow(new RegExp(`^\\.env, line 3, .*${advice}`));
    expect(read).not.toThrow(/secret/);
  });
});
