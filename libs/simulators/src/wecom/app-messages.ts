import { HOUR, MINUTE, SECOND } from '../core/clock.ts';
import type { Fields } from '../core/json.ts';
import { Memory, RateWindow } from '../core/limits.ts';
import type { World } from '../core/server.ts';
import { cutBytes, KB, randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';
import type { WecomAppSwitches } from './app-switches.ts';
import { contentOf, withinBytes } from './content.ts';
import { ok, refuse } from './errors.ts';
import { resolveRecipients } from './recipients.ts';

/** `message/send`. Its duplicate check goes by the request's `raw` text. */
export function messageSender({
  clock,
  posts,
  switches,
}: World<WecomAppSwitches>): (body: Fields, raw: string) => Reply {
  const minute = new RateWindow(clock, MINUTE);
  const hour = new RateWindow(clock, HOUR);
  const repeats = new Memory<string>(clock);

  return (body, raw) => {
    const { format, content } = contentOf(body);
    // Only "far larger" is reported for this error, so the threshold is a guess.
    if (Buffer.byteLength(content) > 20 * KB) refuse(45002, 'content size out of limit');
    if (format === 'markdown' && switches.longMarkdown === 'reject') withinBytes(content, format, 2048);
    const { reached, failures } = resolveRecipients(body, switches);
    const msgid = randomId();
    if (body.enable_duplicate_check === 1) {
      const firstId = repeats.get(raw);
      if (firstId)
        return ok({ ...failures, msgid: { new_id: msgid, first_id: firstId, no_id: undefined }[switches.repeatReply] });
      repeats.set(raw, msgid, Math.min(Number(body.duplicate_check_interval ?? 1800) * SECOND, 4 * HOUR));
    }
    const recipients = reached.filter(
      (id) => minute.admits(switches.perPersonPerMinute, id) && hour.admits(switches.perPersonPerHour, id),
    );
    if (recipients.length > 0)
      posts.push({ id: msgid, at: clock.now(), format, recipients, mentions: [], text: cutBytes(content, 2048) });
    return ok({ ...failures, msgid });
  };
}
