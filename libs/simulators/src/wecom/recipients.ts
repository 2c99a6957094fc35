import { type Fields, str } from '../core/json.ts';
import { unique } from '../core/text.ts';
import type { WecomAppSwitches } from './app-switches.ts';
import { refuse } from './errors.ts';

const lower = (id: string): string => id.toLowerCase();
const split = (value: unknown): string[] => str(value).split('|').filter(Boolean);

export function isListed(ids: string[], id: string): boolean {
  return ids.map(lower).includes(lower(id));
}

/** Who gets a message, and the reply's lists of those who cannot. All ids come out in lower case. */
export function resolveRecipients(body: Fields, app: WecomAppSwitches): { reached: string[]; failures: Fields } {
  const isToAll = body.touser === '@all';
  const users = (isToAll ? app.users : split(body.touser)).map(lower);
  const parties = isToAll ? [] : split(body.toparty);
  const tags = isToAll ? [] : split(body.totag);
  if (!isToAll && users.length + parties.length + tags.length === 0) refuse(82001, 'no recipient given');
  if (!isToAll && users.length > 1000) refuse(40032, 'invalid size of user list');
  if (parties.length > 100 || tags.length > 100) refuse(40058, 'too many departments or tags');

  const visible = new Set([...app.users, ...app.unlicensed].map(lower));
  const members = [...parties.flatMap((id) => app.parties[id] ?? []), ...tags.flatMap((id) => app.tags[id] ?? [])];
  const addressed = unique([...users.filter((id) => visible.has(id)), ...members.map(lower)]);
  const reached = addressed.filter((id) => !isListed(app.unlicensed, id));
  const lists = Object.entries({
    invaliduser: users.filter((id) => !visible.has(id)),
    invalidparty: parties.filter((id) => !app.parties[id]),
    invalidtag: tags.filter((id) => !app.tags[id]),
    unlicenseduser: addressed.filter((id) => isListed(app.unlicensed, id)),
  }).filter(([, ids]) => ids.length > 0 || !app.omitsEmptyLists);
  const failures = Object.fromEntries(lists.map(([name, ids]) => [name, ids.join('|')]));
  if (reached.length === 0) refuse(81013, 'user & party & tag all invalid', failures);
  return { reached, failures };
}
