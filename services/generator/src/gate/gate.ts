import { storable, type GateSettings, type Post, type WaivableCheck } from '@countersign/contracts';
import { ERROR_TEXT, findSign, PLACEHOLDER, REASONING } from './signs.ts';
import { findBanned, findUnknownLinks, similarityTo } from './words.ts';

export const POST_CHARS_MAX = 100_000;
const REPEAT_SIMILARITY = 0.85;

/** Why a text may not go out. The code becomes the run's `reason_code`; the message is for its writer. */
export interface Finding {
  readonly code: string;
  readonly message: string;
}

export interface RecentPost extends Post {
  readonly slot: string;
}

/** What is known of a text that a model wrote. */
export interface Authorship {
  /** Why the model stopped, as the SDK names it. */
  readonly finishReason: string;
  readonly brief: string;
  /** The passages and tool results that it was given. */
  readonly sources: readonly string[];
  readonly recent: readonly RecentPost[];
}

/** The gate: everything that is wrong with a post, gravest first. */
export function inspect(post: Post, settings: GateSettings | undefined, byModel?: Authorship): Finding[] {
  const { banned_words = [], waive = [] } = settings ?? {};
  const unfinished = findUnfinished(post, byModel);
  if (unfinished) return [unfinished];

  const fields = [post.text, post.title, post.article?.digest ?? '', post.article?.author ?? ''];
  const findings: Finding[] = [];
  function check(
    name: WaivableCheck | 'banned_word',
    find: () => string | undefined | false,
    say: (found: string) => string,
  ): void {
    const found = !waive.some((waived) => waived === name) && find();
    if (found) findings.push({ code: `content_${name}`, message: say(storable(found, 200)) });
  }
  const sign = (signs: typeof ERROR_TEXT) => () =>
    fields.map((field) => findSign(signs, field, !!byModel)).find(Boolean);

  check(
    'reasoning',
    sign(REASONING),
    (found) => `It holds reasoning or talk about the task ("${found}"). Leave only the post.`,
  );
  check(
    'error_text',
    sign(ERROR_TEXT),
    (found) => `It reads as an error or a refusal ("${found}"). Write the post itself.`,
  );
  check(
    'placeholder',
    sign(PLACEHOLDER),
    (found) => `It has an unfilled placeholder ("${found}"). Fill it in or remove it.`,
  );
  check(
    'banned_word',
    () => findBanned(fields.join('\n.\n'), banned_words).join('", "'),
    (found) => `It uses banned words ("${found}"). Reword it.`,
  );
  if (!byModel) return findings;

  const { brief, sources, recent } = byModel;
  check(
    'no_sources',
    () => sources.length === 0 && 'none',
    () => 'It rests on no source: no search or tool gave anything. Search with other words.',
  );
  check(
    'unknown_link',
    () => findUnknownLinks(fields.join('\n'), [brief, ...sources]).join(' '),
    (found) => `It links to what is in neither the brief nor a source (${found}). Remove the link.`,
  );
  check(
    'repeat',
    () => findRepeated(post, recent),
    (slot) => `It nearly repeats the post of slot ${slot}. Say something new.`,
  );
  return findings;
}

function findUnfinished({ title, text }: Post, byModel: Authorship | undefined): Finding | undefined {
  const reason = byModel?.finishReason ?? 'stop';
  if (reason === 'content-filter') {
    return { code: 'content_filtered', message: "The provider's content filter stopped it. Reword it." };
  }
  if (reason === 'length') {
    return {
      code: 'content_cut_off',
      message: 'It was cut off at the limit on tokens (reply_tokens_max). Write less.',
    };
  }
  if (!(byModel ? /[\p{L}\p{N}]/u : /\S/).test(text)) {
    return { code: 'content_empty', message: 'It has no text. Write the post.' };
  }
  if (!title.trim()) return { code: 'content_empty', message: 'It has no title. Give it one.' };
  if (title.length + text.length > POST_CHARS_MAX) {
    return { code: 'content_too_long', message: `It is longer than ${POST_CHARS_MAX} characters. Shorten it.` };
  }
  // A proxy that loses the end of a reply may still call it complete.
  const trailsOff =
    byModel && (/[,，、:：(（]$/.test(text.trimEnd()) || (text.match(/^ *```/gm)?.length ?? 0) % 2 === 1);
  if (reason !== 'stop' || trailsOff) {
    return { code: 'content_cut_off', message: 'It stops before its end. Write the whole post.' };
  }
  return undefined;
}

function findRepeated({ text }: Post, recent: readonly RecentPost[]): string | undefined {
  const similarity = similarityTo(text);
  return recent.find((earlier) => similarity(earlier.text) >= REPEAT_SIMILARITY)?.slot;
}

export function explainFindings(findings: readonly Finding[]): Finding | undefined {
  const [gravest] = findings;
  return gravest && { code: gravest.code, message: findings.map(({ message }) => message).join(' ') };
}
