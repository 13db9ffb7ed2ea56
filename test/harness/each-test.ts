import { beforeEach } from 'vitest';
import { cleanUpFromHere } from './cleanup.js';

/**
 * For a file whose tests each start their own servers, which would otherwise run on until the file ends. What
 * `beforeAll` made stays. The tests must not be concurrent.
 */
export function cleanUpAfterEachTest(): void {
  beforeEach(cleanUpFromHere);
}
