import { z } from 'zod';
import type { Finding, Prepared, Reply, SentPart } from '../adapter.ts';
import { bodyOf } from '../common/answer.ts';
import { callWechat, JobId, judgeReply, whyNot, type WechatContext } from './api.ts';
import type { Article, Draft } from './article.ts';
import { latestEvent, PublishEvent } from './callback.ts';
import { failed, type WechatCause } from './causes.ts';
import { isDraftGone } from './draft.ts';
import { differenceOf, fingerprintOf, isSameTitle, News } from './read-back.ts';

const PUBLISHED = 0;
const PAGE_SIZE = 20;
/** Each costs a call of `getarticle`, of which an account has 100 a day. */
const CANDIDATES_MAX = 3;

/** An article that was taken down may have been read. */
const ENDINGS: Readonly<Record<number, readonly [cause: WechatCause, what: string, mayBeLive: boolean]>> = {
  2: ['content_rejected', 'The article failed WeChat’s originality check', false],
  3: ['publish_failed', 'WeChat did not publish the article, and gave no reason', false],
  4: ['content_rejected', 'WeChat’s review refused the article', false],
  5: ['post_taken_down', 'The article was published, and then deleted by the account', true],
  6: ['post_taken_down', 'The article was published, and then banned by WeChat', true],
};

const Submitted = z.object({ publish_id: JobId });
const Job = z.object({
  publish_status: z.int(),
  article_id: z.string().optional(),
  article_detail: z
    .object({ item: z.array(z.object({ article_url: z.string() })) })
    .optional()
    .catch(undefined),
});
const Listed = z.object({
  article_id: z.string(),
  update_time: z.number(),
  content: z.object({ news_item: z.array(z.object({ title: z.string() })) }),
});
type Listed = z.infer<typeof Listed>;
const Page = z.object({ total_count: z.int(), item: z.array(Listed).default([]) });

export function publishIdOf(reply: Reply | undefined): string | undefined {
  return reply && bodyOf(judgeReply(reply), Submitted)?.publish_id;
}

/** Proof is a finished job and an article that shows our title, text and images. */
export async function confirmPublish(part: SentPart<Article>, draft: Draft, context: WechatContext): Promise<Finding> {
  const { reply, platformId: knownArticle } = part;
  const publishId = publishIdOf(reply);
  if (!publishId) {
    const answer = reply && judgeReply(reply);
    if (answer?.kind === 'refused') return { kind: 'failed', error: answer.error, mayBeLive: false, record: reply };
    if (knownArticle) return (await readBack(knownArticle, draft, context, { wasLive: true })).finding;
    const found = await lookUp(draft, context);
    return found.kind === 'pending' && answer ? { kind: 'pending', error: whyNot(answer) } : found;
  }

  const job = await jobOf(publishId, part, context);
  if (!job.ok) {
    // The list of articles has a quota of its own.
    const found = job.error.class === 'quota' && !knownArticle ? await lookUp(draft, context) : undefined;
    return found?.kind === 'proven' ? found : { kind: 'pending', platformId: knownArticle, error: job.error };
  }
  const { status, articleId, url, record } = job.payload;
  const ending = ENDINGS[status];
  if (ending) {
    const [cause, what, mayBeLive] = ending;
    return failed(cause, `${what} (publish_status ${status}).`, mayBeLive, record);
  }
  if (status !== PUBLISHED || !articleId) return { kind: 'pending' };
  const { finding } = await readBack(articleId, draft, context, { wasLive: knownArticle !== undefined });
  return finding.kind === 'proven' ? { ...finding, url: url ?? finding.url } : finding;
}

interface JobState {
  readonly status: number;
  readonly articleId?: string;
  readonly url?: string;
  readonly record: Reply;
}

/** A signed callback spares a poll, though not when a takedown is looked for: WeChat may not push those. */
async function jobOf(publishId: string, part: SentPart<Article>, context: WechatContext): Promise<Prepared<JobState>> {
  const pushed = latestEvent(part.callbacks, PublishEvent);
  if (pushed?.signed && pushed.publish_id === publishId) {
    const { publish_status: status, article_id: articleId, url } = pushed;
    if (status in ENDINGS || (articleId && !part.platformId)) {
      return { ok: true, payload: { status, articleId, url, record: { status: 200, body: JSON.stringify(pushed) } } };
    }
  }
  const answer = await callWechat(context, 'freepublish/get', { publish_id: publishId });
  const job = bodyOf(answer, Job);
  if (!job || !answer.reply) return { ok: false, error: whyNot(answer) };
  const url = job.article_detail?.item[0]?.article_url;
  return { ok: true, payload: { status: job.publish_status, articleId: job.article_id, url, record: answer.reply } };
}

async function readBack(
  articleId: string,
  draft: Draft,
  context: WechatContext,
  { wasLive }: { wasLive: boolean },
): Promise<{ finding: Finding; mark?: string }> {
  const answer = await callWechat(context, 'freepublish/getarticle', { article_id: articleId });
  const { reply: record } = answer;
  const item = bodyOf(answer, News)?.news_item[0];
  if (!item || !record) {
    const error = whyNot(answer);
    // A new article may not be readable yet; one that was read before is gone.
    if (wasLive && error.code === 'article_unknown')
      return { finding: failed('post_taken_down', error.message, true, record) };
    return { finding: { kind: 'pending', platformId: wasLive ? articleId : undefined, error } };
  }
  const shown = fingerprintOf(item);
  const { mark } = shown;
  if (item.is_deleted)
    return { mark, finding: failed('post_taken_down', 'The article was published, and then deleted.', true, record) };
  const difference = differenceOf(draft.content, shown);
  if (difference)
    return { mark, finding: failed('content_mismatch', `WeChat shows the article with ${difference}.`, true, record) };
  return { mark, finding: { kind: 'proven', proof: 'read_back', platformId: articleId, url: item.url, record } };
}

/** No call leads from a draft to its job, so after a lost reply the article is sought among the published ones. */
async function lookUp(draft: Draft, context: WechatContext): Promise<Finding> {
  const listed = await newestArticles(context);
  if (!listed.ok) return { kind: 'pending', error: listed.error };
  const candidates = listed.payload
    .filter(({ update_time }) => update_time >= (draft.createdAt ?? 0))
    .filter(({ content }) => isSameTitle(draft.content.title, content.news_item[0]?.title ?? ''))
    .toSorted((a, b) => b.update_time - a.update_time)
    .slice(0, CANDIDATES_MAX);

  const unmarked: Finding[] = [];
  for (const { article_id } of candidates) {
    const { finding, mark } = await readBack(article_id, draft, context, { wasLive: false });
    if (finding.kind === 'pending' || mark === draft.content.mark) return finding;
    if (!mark && finding.kind === 'proven') unmarked.push(finding);
  }
  const [match, ...others] = unmarked;
  if (!match) return { kind: 'pending' };

  // Without the mark, an article is ours only if it is newer than our draft, and that has been used up.
  const gone = await isDraftGone(draft.id, context);
  if (!gone.ok) return { kind: 'pending', error: gone.error };
  if (!gone.payload) return { kind: 'pending' };
  if (others.length === 0 && draft.createdAt !== undefined) return match;
  const message = 'The account shows this content, but WeChat does not say which run published it.';
  return failed('duplicate_found', message, true);
}

/** The list's order is not documented: unless it shows itself to be newest first, both ends are read. */
async function newestArticles(context: WechatContext): Promise<Prepared<Listed[]>> {
  const pageAt = async (offset: number): Promise<Prepared<z.infer<typeof Page>>> => {
    const answer = await callWechat(context, 'freepublish/batchget', { offset, count: PAGE_SIZE, no_content: 1 });
    const page = bodyOf(answer, Page);
    return page ? { ok: true, payload: page } : { ok: false, error: whyNot(answer) };
  };
  const first = await pageAt(0);
  if (!first.ok) return first;
  const { item, total_count } = first.payload;
  const isNewestFirst = (item[0]?.update_time ?? 0) > (item.at(-1)?.update_time ?? 0);
  if (total_count <= PAGE_SIZE || isNewestFirst) return { ok: true, payload: item };
  const last = await pageAt(Math.max(PAGE_SIZE, total_count - PAGE_SIZE));
  return last.ok ? { ok: true, payload: [...item, ...last.payload.item] } : last;
}
