/** Bytes that are not UTF-8 become U+FFFD, and a BOM is left out. */
export function decode(base64: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

const withoutSpace = (text: string): string => text.replace(/\s/g, '');

/** Indents JSON, unless parsing would change it, as it does a very large number or a repeated name. */
export function indented(text: string): string {
  try {
    const pretty = JSON.stringify(JSON.parse(text), null, 2);
    return withoutSpace(pretty) === withoutSpace(text) ? pretty : text;
  } catch {
    return text;
  }
}

/** Why this text cannot be sent as a corrected message, if it cannot. */
export function correctionProblem(text: string): string | undefined {
  try {
    const value: unknown = JSON.parse(text.trim());
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isObject ? undefined : 'A message is one JSON object, in braces.';
  } catch (error) {
    return `This is not valid JSON. ${error instanceof Error ? error.message : ''}`;
  }
}
