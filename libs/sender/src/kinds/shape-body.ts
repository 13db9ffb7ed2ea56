import { compileTemplate, type Render } from '../template/template.js';
import type { Message } from './kind.js';
import { KINDS, type KindSettings } from './kinds.js';

/** As for a webhook's own body, so that a receiver needs one limit. */
const MAX_BYTES = 100 * 1024;

export type Shaped = { ok: true; body: Buffer } | { ok: false; reason: string };
export type Shaper = (body: Buffer) => Shaped;
type Shape = Pick<KindSettings, 'type' | 'template'>;

const TOO_LARGE: Shaped = {
  ok: false,
  reason: "Nothing was sent, because the template's result is over 100 KiB. Make it use fewer or smaller fields.",
};

/** From a webhook's body to what is signed and sent. A body that is not reshaped comes back as the same buffer. */
export function shaperFor({ type, template }: Shape): Shaper {
  const kind = KINDS[type];
  const render: Render | null = template === null ? null : compileTemplate(template, kind.escapeAt);
  return (original) => {
    let body = original;
    if (render ?? kind.compose) {
      const message = JSON.parse(original.toString()) as Message;
      const text = render ? render(message, MAX_BYTES) : JSON.stringify(kind.compose?.(message));
      if (text === null) return TOO_LARGE;
      body = Buffer.from(text);
      if (body.length > MAX_BYTES) return TOO_LARGE;
    }
    return { ok: true, body: kind.respell?.(body) ?? body };
  };
}

export function shapeBody(shape: Shape, body: Buffer): Shaped {
  return shaperFor(shape)(body);
}
