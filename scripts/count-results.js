// Prints what failed in Vitest's JSON reports, and then their totals as one plain line, so that the end of a long log says it all.
import { readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';

const SHOWN_LINES = 8;

let [passed, failed, skipped] = [0, 0, 0];
for (const path of process.argv.slice(2)) {
  const report = JSON.parse(readFileSync(path, 'utf8'));
  passed += report.numPassedTests;
  skipped += report.numPendingTests + report.numTodoTests;
  for (const file of report.testResults.filter(({ status }) => status === 'failed')) {
    const failures = file.assertionResults.filter(({ status }) => status === 'failed');
    // A file that fails to load, or whose set-up fails, has no failed test to count.
    if (failures.length === 0) failures.push({ fullName: 'the whole file', failureMessages: [file.message] });
    failed += failures.length;
    for (const { fullName, failureMessages } of failures) {
      console.log(`Failed on Node ${basename(path, '.json')}: ${relative('.', file.name)}: ${fullName}`);
      console.log(failureMessages.join('\n').split('\n').slice(0, SHOWN_LINES).join('\n'), '\n');
    }
  }
}

console.log(`${passed} passed, ${failed} failed` + (skipped > 0 ? `, ${skipped} skipped` : ''));
