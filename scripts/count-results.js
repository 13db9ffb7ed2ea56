// Prints the totals of a Vitest JSON report as one plain line.
import { readFileSync } from 'node:fs';

const report = JSON.parse(readFileSync(process.argv[2], 'utf8'));

// A file that fails to load, or whose set-up fails, has no failed test to count.
const brokenFiles = report.testResults.filter(
  (file) => file.status === 'failed' && !file.assertionResults.some((test) => test.status === 'failed'),
);
const skipped = report.numPendingTests + report.numTodoTests;

console.log(
  `${report.numPassedTests} passed, ${report.numFailedTests + brokenFiles.length} failed` +
    (skipped > 0 ? `, ${skipped} skipped` : ''),
);
