import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { httpUrl } from '@countersign/contracts';
import type { ChannelError, CheckResult, Finding, Part, Post, SendOutcome, SentPart } from '../adapter.ts';
import { parseJson } from '../common/answer.ts';
import { parser, standardParser } from '../markdown/parser.ts';
import { fillArguments, placeholdersIn, valueAt } from './arguments.ts';
import { mcpError, refusal } from './causes.ts';
import type { Confirm } from './config.ts';
import { CHECK_TIMEOUT_S, notOk, requireTools, withSession, type McpContext } from './connect.ts';
import type { Session, ToolResult } from './session.ts';

const UNKNOWN_KEY = '0'.repeat(32);
/** A tool may take only text for an id, or only a number. */
const UNKNOWN_IDS = [UNKNOWN_KEY, 2 ** 31 - 1];
const PROBE_TIMEOUT_S = 10;

const PostId = z.union([z.string().trim().min(1).max(500), z.int()]);

/** What is stored of the publishing tool's result. The id stands apart, since the result is cut short. */
const Receipt = z.object({ tool: z.string(), is_error: z.boolean(), id: PostId.optional(), result: z.string() });
type Receipt = z.infer<typeof Receipt>;

export function checkMapped(context: McpContext): Promise<CheckResult> {
  const { validate, publish, confirm } = context.config;
  return withSession<CheckResult>(
    context,
    async (session) => {
      const offered = await requireTools(session, [validate ?? [], publish ?? [], confirm ?? []].flat());
      if (!offered.ok) return offered;
      const unchecked = ['Whether the tools’ results have the shape that the channel expects.'];
      const noReadBack =
        confirm && (await publishesAnything(session, confirm))
          ? `The tool "${confirm.tool}" calls a post published that was never sent, so its word is no proof.`
          : undefined;
      if (!validate) {
        unchecked.unshift('Whether the server may post: no validate tool is set.');
        return { ok: true, unchecked, noReadBack };
      }
      const result = await session.call(validate.tool, validate.arguments ?? {}, CHECK_TIMEOUT_S);
      if (result.kind !== 'result') return notOk(result);
      const said = typeof result.value === 'string' ? result.value : JSON.stringify(result.value);
      if (!result.isError && said.includes(validate.expect ?? '')) return { ok: true, unchecked, noReadBack };
      return refusal('tool_failed', `The tool "${validate.tool}" answered: ${result.quote}`);
    },
    notOk,
  );
}

export function sendMapped({ key, payload }: Part<Post>, context: McpContext): Promise<SendOutcome> {
  const { publish } = context.config;
  if (!publish) throw new Error('A channel of mapped tools needs a publish tool.');
  const { title, text, article } = payload;
  const args = fillArguments(publish.arguments, { key, title, text, author: article?.author, digest: article?.digest });
  return withSession<SendOutcome>(
    context,
    async (session) => {
      const result = await session.call(publish.tool, args);
      if (result.kind !== 'result') return result;
      const id = publish.id && !result.isError ? PostId.safeParse(valueAt(result.value, publish.id)).data : undefined;
      const receipt: Receipt = { tool: publish.tool, is_error: result.isError, id, result: result.quote };
      const reply = { status: 200, body: JSON.stringify(receipt) };
      // A tool may fail after it has posted.
      return result.isError ? { kind: 'unknown', error: toolFailed(receipt), reply } : { kind: 'answered', reply };
    },
    (failure) => failure,
  );
}

export async function confirmMapped(part: SentPart<Post>, context: McpContext): Promise<Finding> {
  const { key, payload, reply = part.unclearReply } = part;
  const { confirm } = context.config;
  const receipt = reply && Receipt.safeParse(parseJson(reply.body)).data;
  const id = receipt?.id;
  if (!confirm && reply && receipt && !receipt.is_error) {
    // This channel's best proof is `bare_ok`, so it exists only if its owner chose to accept that.
    return { kind: 'proven', proof: 'acknowledged', platformId: id?.toString(), record: reply };
  }
  if (!confirm || (id === undefined && placeholdersIn(confirm.arguments).includes('id'))) {
    return { kind: 'failed', error: whyNoLookUp(receipt), mayBeLive: true, record: reply };
  }
  const finding = await withSession<Finding>(
    context,
    async (session) => {
      const result = await session.call(confirm.tool, fillArguments(confirm.arguments, { key, id }));
      if (result.kind !== 'result') return { kind: 'pending', error: result.error };
      const judged = judgeRecord(result, confirm, payload);
      if (judged.kind !== 'proven') return judged;
      if ((!receipt || receipt.is_error) && (await publishesAnything(session, confirm)))
        return { kind: 'failed', error: whyNoLookUp(receipt), mayBeLive: true, record: reply };
      const { url } = judged;
      return { ...judged, platformId: id?.toString(), url: url && session.hide(url) === url ? url : undefined };
    },
    ({ error }) => ({ kind: 'pending', error }),
  );
  return finding.kind === 'pending' && receipt?.is_error ? { kind: 'pending', error: toolFailed(receipt) } : finding;
}

/** Whether the tool shows a post that was never sent. One that has to show our text cannot. */
async function publishesAnything(session: Session, confirm: Confirm): Promise<boolean> {
  if (confirm.text) return false;
  const ids = placeholdersIn(confirm.arguments).includes('id') ? UNKNOWN_IDS : [undefined];
  const results = await Promise.all(
    ids.map((id) =>
      session.call(confirm.tool, fillArguments(confirm.arguments, { key: UNKNOWN_KEY, id }), PROBE_TIMEOUT_S),
    ),
  );
  const noPost = { title: '', text: '' };
  return results.some((result) => result.kind === 'result' && judgeRecord(result, confirm, noPost).kind === 'proven');
}

function judgeRecord({ isError, value, quote }: ToolResult, confirm: Confirm, post: Post): Finding {
  const { tool, status, text, url } = confirm;
  const record = { status: 200, body: quote };
  const notShown: Finding = {
    kind: 'pending',
    error: mcpError('post_not_found', `The tool "${tool}" does not show the post. It answered: ${quote}`),
  };
  if (isError) return notShown;
  if (status) {
    const shown = String(valueAt(value, status.path)).toLowerCase();
    const isAmong = (values: readonly unknown[] = []): boolean =>
      values.some((one) => String(one).toLowerCase() === shown);
    if (isAmong(status.failed)) {
      // What a server calls failed may be a post that was live and then removed.
      const error = mcpError('publish_failed', `The tool "${tool}" gives the post’s status as ${shown}.`);
      return { kind: 'failed', error, mayBeLive: true, record };
    }
    if (!isAmong(status.published)) return notShown;
  }
  if (text) {
    const shown = valueAt(value, text);
    if (typeof shown !== 'string' || !shown.trim()) return notShown;
    // Pending, since the other text may be the tool's way of saying "not yet".
    if (!showsText(shown, post.text)) {
      return {
        kind: 'pending',
        error: mcpError('content_mismatch', `The tool "${tool}" shows another text: ${quote}`),
      };
    }
  }
  const address = url && httpUrl.max(2000).safeParse(valueAt(value, url)).data;
  return { kind: 'proven', proof: text ? 'read_back' : 'acknowledged', url: address, record };
}

/** A platform may keep the Markdown or render it, and may add a title or a footer. */
function showsText(shown: string, markdown: string): boolean {
  const readings = [shown, textOfHtml(shown)].map(withoutSpace);
  return [markdown, ...[parser, standardParser].map((reader) => textOfHtml(reader.render(markdown)))]
    .map(withoutSpace)
    .some((ours) => ours !== '' && readings.some((reading) => reading.includes(ours)));
}

const textOfHtml = (html: string): string => DomUtils.textContent(parseDocument(html));
const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

function whyNoLookUp(receipt: Receipt | undefined): ChannelError {
  if (!receipt) return mcpError('no_reply', 'The tool’s result was lost, and the post cannot be looked up without it.');
  if (receipt.is_error) return toolFailed(receipt);
  return mcpError(
    'unexpected_reply',
    `The tool "${receipt.tool}" gave no id where \`publish.id\` says: ${receipt.result}`,
  );
}

function toolFailed({ tool, result }: Receipt): ChannelError {
  return mcpError('tool_failed', `The tool "${tool}" failed: ${result}`);
}
