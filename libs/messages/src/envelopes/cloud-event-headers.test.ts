import { expect, it } from 'vitest';
import { attributesOfRequest } from './cloud-event-headers.js';

const read = (name: string, value: string) => attributesOfRequest({ 'ce-type': 't', [`ce-${name}`]: value })?.[name];
const SIGNED = 'http://localhost/hook?signature=a%2Bb%3D';

it.each([
  ['id', 'Euro%20%E2%82%AC', 'Euro €'],
  ['id', '"a \\"b\\""', 'a "b"'],
  ['id', '100%', '100%'],
  ['webhookurl', SIGNED, SIGNED],
  ['webhookurl', SIGNED.replaceAll('%', '%25'), SIGNED],
  ['webhookurl', encodeURIComponent(SIGNED), SIGNED],
])('reads the %s %s whether or not its sender encoded it', (name, value, expected) => {
  expect(read(name, value)).toBe(expected);
});

it('finds no CloudEvent in other headers', () => {
  expect(attributesOfRequest({ 'content-type': 'application/json', 'ce-id': '1' })).toBeNull();
});
