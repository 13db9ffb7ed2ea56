import type { FieldProblem } from './problem.js';

const MOST_REPORTED = 10;
const LONGEST_QUOTED = 64;

/** The keys of `input` that are not `known`, each with the known name that was probably meant. */
export function findUnknownNames(input: object, known: readonly string[]): FieldProblem[] {
  return Object.keys(input)
    .filter((name) => !known.includes(name))
    .slice(0, MOST_REPORTED)
    .map((name) => {
      const field = name.slice(0, LONGEST_QUOTED).toWellFormed();
      const meant = closest(field, known);
      return { field, message: `is not known here: ${meant ? `did you mean ${meant}?` : `use ${known.join(', ')}`}` };
    });
}

function closest(name: string, known: readonly string[]): string | undefined {
  const near = known
    .map((candidate) => ({ candidate, edits: editDistance(name.toLowerCase(), candidate) }))
    .filter(({ candidate, edits }) => edits <= Math.ceil(candidate.length / 4));
  return near.sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (const [line, letter] of [...from].entries()) {
    const above = row;
    let left = line + 1;
    row = [left];
    for (const [column, other] of [...to].entries()) {
      const replace = (above[column] ?? 0) + (letter === other ? 0 : 1);
      left = Math.min(replace, left + 1, (above[column + 1] ?? 0) + 1);
      row.push(left);
    }
  }
  return row.at(-1) ?? 0;
}
