import { ADAPTERS, heldToPolicy, sentPartOf } from '@countersign/channels';
import type { ChannelError, ChannelStore, ChannelVersion, Finding } from '@countersign/channels';
import { getTask, type PartProof, type SendReport, type SentPartRecord } from '@countersign/contracts';
import { call, type Job } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { awaitCallbacks } from './callbacks.ts';
import type { Progress, Submission } from './job.ts';
import type { PartFinding } from './verdict.ts';

const NO_TURN: ChannelError = {
  class: 'quota',
  code: 'quota_exhausted',
  message: 'The look-ups that the platform allows are used up.',
  whatToDo: 'Late proof still counts.',
};

export interface Look {
  readonly findings: PartFinding[];
  readonly callbacks: number;
  /** Set when some part had to wait for its turn. */
  readonly turnAt?: Date;
}

export interface Asking {
  readonly job: Job<Submission, Progress>;
  readonly report: SendReport;
  readonly channel: ChannelVersion;
  /** A look that can wait leaves half of the platform's quota to those that cannot. */
  readonly canWait: boolean;
  readonly traceparent: string;
}

/** Asks the platform about each part that is still open; for an accepted run, about every part again. */
export async function lookUp(service: Confirmer, store: ChannelStore, asking: Asking): Promise<Look> {
  const { job, report, canWait, traceparent } = asking;
  const { progress } = job;
  const proofs = !progress && report.parts.some(isCarriedOver) ? await earlierProofs(service, job.payload) : [];
  const findings: PartFinding[] = [];
  let callbackCount = 0;
  let turnAt: Date | undefined;

  async function ask(record: SentPartRecord, known: Finding | undefined): Promise<Finding> {
    const saved = record.channel_version
      ? await store.version(asking.channel.id, record.channel_version)
      : asking.channel;
    const channel = progress || isCarriedOver(record) ? await store.withCurrentSecrets(saved) : saved;
    const adapter = ADAPTERS[channel.kind];
    const part = { ...sentPartOf(record), platformId: known?.kind === 'failed' ? undefined : known?.platformId };
    const pushedAs = adapter.platformIdOf?.(part);
    const callbacks = pushedAs ? await awaitCallbacks(service, channel.id, pushedAs, job.key) : [];
    callbackCount += callbacks.length;
    // News from the platform is followed up even when the polls are spent.
    if (callbackCount <= (progress?.callbacks ?? 0)) {
      turnAt ??= await store.takeTurn(channel, canWait ? 'look up if there is room to spare' : 'look up');
      if (turnAt) return known ?? { kind: 'pending', error: NO_TURN };
    }
    return heldToPolicy(await adapter.confirm({ ...part, callbacks }, store.contextOf(channel, traceparent)), channel);
  }

  for (const [index, record] of report.parts.entries()) {
    const { key } = record;
    const known = progress?.findings[index] ?? findingOf(proofs.find((proof) => proof.key === key));
    const isOpen = !known || known.kind === 'pending' || progress?.stage === 'accepted';
    findings.push({ ...(isOpen ? await ask(record, known) : known), key });
  }
  return { findings, callbacks: callbackCount, turnAt };
}

function isCarriedOver({ channel_version }: SentPartRecord): boolean {
  return channel_version !== undefined;
}

/** From the confirmer's own verdicts on earlier attempts, not from the dispatcher's report. */
async function earlierProofs(service: Confirmer, { task_code }: Submission): Promise<PartProof[]> {
  const { events } = await call(service, getTask, { params: { task_code } });
  return events.flatMap(({ action, facts }) => (action === 'return' && facts?.proofs) || []);
}

function findingOf(earlier: PartProof | undefined): Finding | undefined {
  if (!earlier || earlier.proof === 'attested') return undefined;
  const { proof, platform_id: platformId, url, record } = earlier;
  return { kind: 'proven', proof, platformId, url, record };
}
