import { describe, expect, it } from 'vitest';
import { checkCustomHeaders } from './custom-headers.js';

describe('custom headers', () => {
  it('accepts ordinary headers', () => {
    expect(
      checkCustomHeaders({ Authorization: 'Bearer abc', 'X-Tenant_Id': '', 'CF-Access-Client-Id': 'a.b' }),
    ).toEqual([]);
  });

  it.each([
    ['X-Name', 'Привет', /ASCII/],
    ['X-Name', 'a\r\nX-Other: b', /one line/],
    ['X-Name', 7, /string/],
    ['X Name', 'a', /not a header name/],
    ['', 'a', /not a header name/],
    ['Content-Length', '1', /reserved/],
    ['HOST', 'a', /reserved/],
    ['Webhook-Signature', 'a', /reserved/],
    ['X-PdfRelay-Signature', 'a', /reserved/],
  ])('refuses %j: %j, naming the header', (name, value, message) => {
    expect(checkCustomHeaders({ [name]: value })).toEqual([
      { field: `headers.${name}`, message: expect.stringMatching(message) },
    ]);
  });

  it('refuses a name that is given twice in different case', () => {
    expect(checkCustomHeaders({ 'x-a': '1', 'X-A': '2' })).toMatchObject([{ field: 'headers.X-A' }]);
  });

  it('refuses too many headers, and too much text', () => {
    const many = Object.fromEntries(Array.from({ length: 21 }, (_, index) => [`x-${index}`, '']));
    expect(checkCustomHeaders(many)).toMatchObject([{ field: 'headers' }]);
    expect(checkCustomHeaders({ 'x-a': 'a'.repeat(4094) })).toMatchObject([{ field: 'headers' }]);
  });
});
