import { Refusal } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';

const DEPTH_MAX = 32;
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
  if (nestsDeeper(value, DEPTH_MAX))
    throw new Refusal(400, 'invalid_json', `The body nests deeper than ${DEPTH_MAX} levels.`);
  return value;
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeper(member, levels - 1));
}
