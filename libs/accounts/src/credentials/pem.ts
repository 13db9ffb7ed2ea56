export interface PemBlock {
  /** Such as `CERTIFICATE`. */
  label: string;
  /** In OpenSSL's older format, where a header in the block says so. */
  encrypted: boolean;
  /** The block as OpenSSL writes it. Null if its END line is missing, or what it holds is not base64. */
  text: string | null;
}

const BOUNDARY = /-----(BEGIN|END)\s([A-Z0-9\s]{1,40})-----/g;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

/**
 * Finds the blocks in pasted text, and ignores what is around them. Line breaks do not matter: a form may have made
 * spaces of them, a YAML file may have indented them, and an environment file may have written them as `\n`.
 */
export function findPemBlocks(pasted: string): PemBlock[] {
  const text = pasted.replaceAll(/\\[rn]/g, '\n');
  const boundaries = [...text.matchAll(BOUNDARY)].map(({ 0: line, 1: kind, 2: label = '', index }) => ({
    begins: kind === 'BEGIN',
    label: label.trim().replaceAll(/\s+/g, ' '),
    start: index,
    end: index + line.length,
  }));
  return boundaries.flatMap(({ begins, label, end }, place) => {
    if (!begins) return [];
    const next = boundaries[place + 1];
    const inside = next && !next.begins && next.label === label ? text.slice(end, next.start) : '';
    const base64 = inside.replaceAll(/\s/g, '');
    const lines = [`-----BEGIN ${label}-----`, ...(base64.match(/.{1,64}/g) ?? []), `-----END ${label}-----`, ''];
    return {
      label,
      encrypted: base64.startsWith('Proc-Type:4,ENCRYPTED'),
      text: BASE64.test(base64) ? lines.join('\n') : null,
    };
  });
}
