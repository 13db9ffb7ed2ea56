import { BlockList } from 'node:net';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AddressPolicy } from './address-policy.js';

const strict = new AddressPolicy({ allowedNetworks: [], allowHttp: false });
const words = (text: string) => text.trim().split(/\s+/);

describe('the address policy', () => {
  it.each(words(`1.1.1.1 172.32.0.1 100.128.0.1 168.63.129.17 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::101:101`))(
    'allows https, and not http, to the public address %s',
    (ip) => {
      expect(strict.refusal(ip, true)).toBeNull();
      expect(strict.refusal(ip, false)).toBe('needs_https');
    },
  );

  it.each(
    words(`
      0.0.0.0 0.1.2.3 127.0.0.1 127.255.255.254 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254
      100.64.0.1 192.0.0.1 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
      :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00::1 fec0::1 ff02::1 100::1 2001:db8::1 3fff::1 4000::1
      ::ffff:127.0.0.1 ::ffff:a00:1 ::127.0.0.1 ::1.1.1.1 ::ffff:0:a00:1 64:ff9b::10.0.0.1 64:ff9b:1::101:101
      168.63.129.16 ::ffff:168.63.129.16 64:ff9b::168.63.129.16 3ffe::1 3ffe:ffff::1
      2002:7f00:1:: 2002:101:101:: 2001::1 not-an-address`),
  )('refuses %s', (ip) => {
    expect(strict.refusal(ip, true)).toBe('not_public');
  });

  it("refuses every private IPv4 address in each of its IPv6 spellings, as judged by Node's BlockList", () => {
    const special = new BlockList();
    const ranges = words('0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16');
    for (const [base = '', bits] of ranges.map((range) => range.split('/'))) special.addSubnet(base, Number(bits));
    const prefix = fc.constantFrom(
      '0.9',
      '10.200',
      '100.63',
      '100.127',
      '127.3',
      '169.254',
      '172.31',
      '192.168',
      '9.9',
    );

    fc.assert(
      fc.property(prefix, fc.nat(255), fc.nat(255), (start, c, d) => {
        const ip = `${start}.${c}.${d}`;
        for (const spelling of [ip, `::ffff:${ip}`, `64:ff9b::${ip}`]) {
          expect(strict.refusal(spelling, true)).toBe(special.check(ip) ? 'not_public' : null);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('allows either scheme inside the allowed networks, and changes nothing outside them', () => {
    const policy = new AddressPolicy({ allowedNetworks: ['10.1.0.0/16', 'fd00::/8'], allowHttp: false });
    for (const ip of words('10.1.2.3 ::ffff:10.1.2.3 fd00::5')) expect(policy.refusal(ip, false)).toBeNull();
    for (const ip of words('10.2.0.1 fc00::5 64:ff9b::10.1.2.3')) expect(policy.refusal(ip, true)).toBe('not_public');
    expect(policy.refusal('1.1.1.1', false)).toBe('needs_https');
  });

  it('opens only public addresses to http when http is allowed', () => {
    const policy = new AddressPolicy({ allowedNetworks: [], allowHttp: true });
    expect(policy.refusal('1.1.1.1', false)).toBeNull();
    expect(policy.refusal('10.0.0.1', false)).toBe('not_public');
  });
});
