import { ADAPTERS, type ChannelStore, type ChannelVersion } from '@countersign/channels';
import { runsSubmitted, type RunEvent, type SendReport } from '@countersign/contracts';
import { addJobs, consume, firstSeen, ledgerClient, runJobs, transact } from '@countersign/messaging';
import type { Job, JobKind, JobOutcome } from '@countersign/messaging';
import { traceIdOf, within } from '@countersign/telemetry';
import type { Confirmer } from '../tables.ts';
import { heldToPolicy, judge, nextLookUp, type PartFinding, type Verdict } from './verdict.ts';

const LOOK_UPS_AT_ONCE = 1000;
const LOOK_UPS_AT_ONCE_PER_CHANNEL = 250;

interface Progress {
  readonly findings: readonly PartFinding[];
  /** The run has been returned, and is watched for late proof. */
  readonly returned: boolean;
}

const confirmJob: JobKind<RunEvent, Progress> = { name: 'confirm' };
const DONE = { kind: 'done', result: undefined } as const;

/** Looks each submitted run up on its platform, and accepts it with the proof or returns it. */
export function confirmRuns(service: Confirmer, store: ChannelStore): void {
  const { log, tracer } = service;
  const tellLedger = ledgerClient(service);

  consume(service, runsSubmitted, (events) =>
    transact(service, async (unit) => {
      const fresh = await firstSeen(unit, 'confirmation', events);
      const jobs = fresh.map((payload) => ({
        key: `${payload.task_code} ${payload.seq}`,
        lane: payload.run.channel,
        payload,
      }));
      await addJobs(unit, confirmJob, jobs);
    }),
  );

  async function lookUp(
    channel: ChannelVersion,
    { parts }: SendReport,
    earlier: readonly PartFinding[],
    traceparent: string,
  ): Promise<PartFinding[]> {
    const adapter = ADAPTERS[channel.kind];
    const context = store.contextOf(channel, traceparent);
    const findings: PartFinding[] = [];
    for (const [index, { key, payload, reply, sent_at }] of parts.entries()) {
      const known = earlier[index];
      const platformId = known?.kind === 'pending' ? known.platformId : undefined;
      const part = { key, payload, reply, sentAt: new Date(sent_at), callbacks: [], platformId };
      const finding = known && known.kind !== 'pending' ? known : await adapter.confirm(part, context);
      findings.push({ ...heldToPolicy(finding, channel.confirm, adapter.limits(channel.config)), key });
    }
    return findings;
  }

  async function pronounce(
    { task_code, seq }: RunEvent,
    verdict: Verdict,
    returned: boolean,
    traceparent: string,
  ): Promise<void> {
    const tell = (expected_seq: number): ReturnType<typeof tellLedger> =>
      tellLedger({
        type: 'receipt',
        task_code,
        receipt_id: `${verdict.action}:${expected_seq}`,
        expected_seq,
        traceparent,
        ...verdict,
      });
    let answer = await tell(returned ? seq + 1 : seq);
    // A predecessor may have returned the run without living to note it. Proof still counts then.
    if (!returned && verdict.action === 'accept' && answer.error?.code === 'stale_seq') answer = await tell(seq + 1);
    const about = { task_code, trace_id: traceIdOf(traceparent) };
    if (answer.error) log.info({ ...about, reason: answer.error.message }, 'The run has moved on without this verdict');
    else if (verdict.action === 'accept') log.info({ ...about, proof: verdict.facts?.proof }, 'Confirmed a post');
    else log.warn({ ...about, reason: verdict.reason }, 'Found no proof of a post');
  }

  async function work(
    { payload: event, progress }: Job<RunEvent, Progress>,
    traceparent: string,
  ): Promise<JobOutcome<Progress, undefined>> {
    const { report, deadline } = event.facts;
    if (!report || !deadline) throw new Error(`The submission of ${event.task_code} has no report`);
    const channel = await store.version(event.run.channel, report.channel_version);
    const askedAt = Date.now();
    const findings = await lookUp(channel, report, progress?.findings ?? [], traceparent);
    const verdict = judge(report, findings, askedAt >= Date.parse(deadline));
    const wasReturned = progress?.returned ?? false;
    if (verdict && (verdict.action === 'accept' || !wasReturned))
      await pronounce(event, verdict, wasReturned, traceparent);

    const mayYetBeProven = !report.unsent && findings.every(({ kind }) => kind !== 'failed');
    if (verdict && (verdict.action === 'accept' || !mayYetBeProven)) return DONE;
    const at = nextLookUp(
      channel.confirm,
      Date.parse(report.parts[0]?.sent_at ?? deadline),
      Date.parse(deadline),
      askedAt,
    );
    return at ? { kind: 'again', at, progress: { findings, returned: verdict !== undefined } } : DONE;
  }

  runJobs(service, confirmJob, {
    concurrency: LOOK_UPS_AT_ONCE,
    concurrencyPerLane: LOOK_UPS_AT_ONCE_PER_CHANNEL,
    work(job) {
      const { task_code, run, traceparent: parent } = job.payload;
      const attributes = { 'countersign.task_code': task_code, 'countersign.channel': run.channel };
      return within(tracer.start('confirm post', { parent, kind: 'client', attributes }), (traceparent) =>
        work(job, traceparent),
      );
    },
  });
}
