import { JsonScanner } from '#messages/pure';

/** The value of one member of a valid JSON object, as it was written: parsing it could round a number. */
export function memberText(json: string, name: string): string | undefined {
  const scanner = new JsonScanner(json);
  let [found, current, start]: [string | undefined, unknown, number] = [undefined, null, 0];
  for (let token = scanner.next(); token !== 'end'; token = scanner.next()) {
    const endsMember = (token === ',' && scanner.depth === 1) || scanner.depth === 0;
    if (endsMember && current === name) found = json.slice(start, scanner.start).trim();
    else if (scanner.depth === 1 && token === 'name') current = JSON.parse(json.slice(scanner.start, scanner.end));
    else if (scanner.depth === 1 && token === ':') start = scanner.end;
  }
  return found;
}
