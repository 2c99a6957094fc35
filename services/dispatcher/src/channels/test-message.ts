import { ADAPTERS, explainError, heldToPolicy, messagesOf, sendDirectly } from '@countersign/channels';
import type { ChannelError, ChannelStore, ChannelVersion, Finding, Post } from '@countersign/channels';
import { Refusal, testChannel, type TestOutcome } from '@countersign/contracts';
import { serve, type ServiceCore } from '@countersign/messaging';
import { pauseOf } from '../delivery/progress.ts';
import { findEnabledChannel } from './find.ts';

const TITLE = 'Countersign 测试 / test';
const TEXT = '这是一条测试消息，可以忽略。This is a test message, and can be ignored.';

/** Sends one message outside the ledger: it is no run, counts toward no rate, and is never sent again. */
export function serveTestMessages(service: ServiceCore, store: ChannelStore): void {
  serve(
    service,
    testChannel,
    async ({ params: { id }, body: { title = TITLE, text = TEXT } }, { caller, traceparent }) => {
      const channel = await findEnabledChannel(store, id);
      const pause = pauseOf(channel);
      if (pause) throw new Refusal(409, pause.reason_code, pause.reason);
      const config = ADAPTERS[channel.kind].forTest?.(channel.config) ?? channel.config;
      const outcome = await sendTest(
        store,
        { ...channel, config: config as ChannelVersion['config'] },
        { title, text },
        traceparent,
      );
      service.log.info({ channel: id, actor: caller.id, outcome: outcome.outcome }, 'Tested a channel');
      return outcome;
    },
  );
}

async function sendTest(
  store: ChannelStore,
  channel: ChannelVersion,
  post: Post,
  traceparent?: string,
): Promise<TestOutcome> {
  const adapter = ADAPTERS[channel.kind];
  const context = store.contextOf(channel, traceparent);

  async function sendPart(message: unknown): Promise<Finding> {
    const sent = await sendDirectly(store, channel, message, traceparent);
    return sent.ok ? heldToPolicy(await adapter.confirm(sent.part, context), channel) : notSent(sent.error);
  }

  const messages = await messagesOf(adapter, post, context);
  if (!messages.ok) return outcomeOf([notSent(messages.error)]);
  const findings: Finding[] = [];
  for (const message of messages.payload) findings.push(await sendPart(message));
  return outcomeOf(findings);
}

function notSent(error: ChannelError): Finding {
  return { kind: 'failed', error, mayBeLive: false };
}

function outcomeOf(findings: readonly Finding[]): TestOutcome {
  const [first] = findings;
  const unproven = findings.find((finding) => finding.kind !== 'proven');
  if (!unproven && first?.kind === 'proven') {
    return { outcome: 'proven', proof: first.proof, url: first.url ?? null, reason_code: null, reason: null };
  }
  // A run's advice would be to publish the draft, which is wrong for a test.
  if (unproven?.error?.code === 'awaiting_attestation') {
    const reason =
      'The test is saved as a draft, which no reader sees. Look at it in the draft box (草稿箱), then delete it.';
    return { outcome: 'unproven', proof: null, url: null, reason_code: 'draft_saved', reason };
  }
  const reachedNobody = findings.every((finding) => finding.kind === 'failed' && !finding.mayBeLive);
  return {
    outcome: reachedNobody ? 'failed' : 'unproven',
    proof: null,
    url: null,
    reason_code: unproven?.error?.code ?? 'not_shown_yet',
    reason: unproven?.error ? explainError(unproven.error) : 'The platform does not show it yet. Look there.',
  };
}
