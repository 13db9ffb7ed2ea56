import { isDeepStrictEqual } from 'node:util';
import { describeFieldErrors, type NewEndpoint } from '#client/rest';
import { describePlace, type Entry, type Place } from '../../json-input/split-json.js';
import { parseLine, type AccountLine } from './parse-line.js';
import type { ImportReport } from './report.js';
import { MOST_ENDPOINTS, wantSame } from './match-endpoints.js';

export interface WantedEndpoint {
  place: Place;
  /** Such as `endpoints[0]`. Errors name this, because a URL may hold a token. */
  field: string;
  settings: NewEndpoint;
}

/** What all the good lines of one account say together. */
export interface WantedAccount {
  id: string;
  places: Place[];
  name?: { value: string; place: Place };
  secret?: { value: string; place: Place };
  publicKeySignatures?: boolean;
  endpoints: WantedEndpoint[];
}

/** Reads the whole input before anything is written, since an export may give each endpoint a line of its own. */
export async function readAccounts(batches: AsyncIterable<Entry[]>, report: ImportReport): Promise<WantedAccount[]> {
  const accounts = new Map<string, WantedAccount>();
  const badLines = new Map<string, Place>();
  for await (const entries of batches) {
    for (const entry of entries) {
      const place = { line: entry.line, lastLine: entry.lastLine, item: entry.item };
      report.lines++;
      if ('problem' in entry) {
        report.refuse(place, null, withoutQuotedInput(entry.problem));
        continue;
      }
      const parsed = parseLine(entry.value);
      const id = parsed.ok ? parsed.account.id : parsed.id;
      const problem = parsed.ok ? addLine(accounts, parsed.account, place) : describeFieldErrors(parsed.errors);
      if (problem === null) continue;
      report.refuse(place, id, problem);
      if (id !== null) badLines.set(id, place);
    }
  }

  // The bad line may be the one with the secret, and creating the account without it would generate another.
  for (const [id, badLine] of badLines) {
    const account = accounts.get(id);
    if (!account || account.secret) continue;
    accounts.delete(id);
    for (const place of account.places) {
      report.refuse(place, id, `left out until ${describePlace(badLine)}, of the same account, is put right`);
    }
  }
  return [...accounts.values()];
}

/** Adds the whole line to what earlier ones said of its account, or nothing of it and gives the reason. */
function addLine(accounts: Map<string, WantedAccount>, line: AccountLine, place: Place): string | null {
  const account: WantedAccount = { id: line.id, places: [], endpoints: [], ...accounts.get(line.id) };
  for (const field of ['name', 'secret'] as const) {
    const value = line[field];
    if (value === undefined) continue;
    const first = (account[field] ??= { value, place });
    if (first.value !== value) return `${field}: differs from the one on ${describePlace(first.place)}`;
  }
  account.publicKeySignatures ??= line.publicKeySignatures;
  if (line.publicKeySignatures !== undefined && line.publicKeySignatures !== account.publicKeySignatures) {
    return 'public_key_signatures: differs from an earlier line of the account';
  }

  const endpoints = [...account.endpoints];
  for (const [index, settings] of line.endpoints.entries()) {
    const field = `endpoints[${index}]`;
    const twin = endpoints.find((other) => other.settings.url === settings.url && wantSame(other.settings, settings));
    if (!twin) endpoints.push({ place, field, settings });
    else if (!isDeepStrictEqual({ ...twin.settings, event_types: null }, { ...settings, event_types: null })) {
      return `${field}: has the URL and event types of ${twin.field} on ${describePlace(twin.place)}, but other settings`;
    }
    if (endpoints.length > MOST_ENDPOINTS) return `endpoints: an account may have at most ${MOST_ENDPOINTS}`;
  }
  accounts.set(line.id, { ...account, endpoints, places: [...account.places, place] });
  return null;
}

/** Some of JSON.parse's errors quote the text around the fault, which here may be a secret. */
function withoutQuotedInput(problem: string): string {
  if (problem.startsWith('larger than')) return 'larger than 4 MiB';
  return problem.includes('" is not valid JSON') || problem.includes('"... is not valid JSON')
    ? 'not valid JSON: it has a comment, text without double quotes, or something else that is not a JSON value'
    : problem;
}
