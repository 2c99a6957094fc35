import { Refusal } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';

const DEPTH_MAX = 32;
/** Each wrong value costs its service far more to explain than it took to send. */
const VALUES_MAX = 250_000;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A request's body, whatever its content type says: `curl -d` calls JSON a form. */
export function parseBody(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    // V8 quotes the text around a fault, which may be a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*/s, '');
    throw new Refusal(400, 'invalid_json', `The body is not JSON in UTF-8: ${cause}`);
  }
  requireModest(value);
  return value;
}

function requireModest(body: unknown): void {
  let values = 0;
  function visit(value: unknown, depth: number): void {
    if (++values > VALUES_MAX)
      throw new Refusal(413, 'too_large', `The body holds more than ${VALUES_MAX} values. Split it.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth === DEPTH_MAX) throw new Refusal(400, 'invalid_json', `The body nests deeper than ${DEPTH_MAX} levels.`);
    for (const member of Array.isArray(value) ? value : Object.values(value)) visit(member, depth + 1);
  }
  visit(body, 0);
}
