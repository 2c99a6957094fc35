import { ADAPTERS, explainError, type ChannelStore } from '@countersign/channels';
import { getTask, runsSubmitted, type AlertFacts } from '@countersign/contracts';
import {
  addJobs,
  call,
  consume,
  DONE,
  firstSeen,
  ledgerClient,
  raiseAlert,
  runJobs,
  transact,
} from '@countersign/messaging';
import type { Job, JobOutcome } from '@countersign/messaging';
import { traceIdOf, within } from '@countersign/telemetry';
import type { Confirmer } from '../tables.ts';
import { confirmJob, jobOf, type Progress, type Submission } from './job.ts';
import { lookUp } from './look-up.ts';
import { isTimedOut, nextLookUp, nextWatch } from './timing.ts';
import { abandonedVerdict, judge, type PartFinding, type Verdict } from './verdict.ts';

const LOOK_UPS_AT_ONCE = 1000;
const LOOK_UPS_AT_ONCE_PER_CHANNEL = 250;
/** After this many a post counts as stuck, and must not use up the look-ups of those that come after it. */
const PROMPT_LOOKS = 8;

type Outcome = JobOutcome<Progress, AlertFacts | undefined>;

/** Looks each submitted run up on its platform, accepts it with the proof or returns it, and watches it for a while. */
export function confirmRuns(service: Confirmer, store: ChannelStore): void {
  const { log, tracer } = service;
  const tellLedger = ledgerClient(service);

  consume(service, runsSubmitted, (events) =>
    transact(service, async (unit) =>
      addJobs(unit, confirmJob, (await firstSeen(unit, 'confirmation', events)).map(jobOf)),
    ),
  );

  async function pronounce(
    { task_code, seq }: Submission,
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

  /** Once a person has answered for a returned run, late proof would change nothing. */
  async function isAnswered({ task_code, seq }: Submission): Promise<boolean> {
    return (await call(service, getTask, { params: { task_code } })).seq > seq + 1;
  }

  async function work(job: Job<Submission, Progress>, traceparent: string): Promise<Outcome> {
    const { payload: event, progress } = job;
    const { stage = 'submitted', looks = 0 } = progress ?? {};
    if (event.abandoned)
      return pronounce(event, abandonedVerdict(event.abandoned), false, traceparent).then(() => DONE);
    if (stage === 'returned' && (await isAnswered(event))) return DONE;
    const { report, deadline: deadlineText } = event.facts;
    if (!report || !deadlineText) throw new Error(`The submission of ${event.task_code} has no report`);

    const channel = await store.version(event.run.channel, report.channel_version);
    const [now, deadline] = [Date.now(), Date.parse(deadlineText)];
    const canWait = stage !== 'submitted' || (looks >= PROMPT_LOOKS && now < deadline);
    const { findings, callbacks, turnAt } = await lookUp(service, store, {
      job,
      report,
      channel,
      canWait,
      traceparent,
    });
    const times = { sentAt: deadline - channel.confirm.timeout_s * 1000, deadline, now, turnAt: turnAt?.getTime() };
    const verdict =
      stage === 'accepted' ? undefined : judge(report, findings, stage === 'returned' || isTimedOut(times));
    if (verdict && (verdict.action === 'accept' || stage === 'submitted')) {
      await pronounce(event, verdict, stage === 'returned', traceparent);
    }

    const goOn = (next: Progress['stage'], at: Date | undefined): Outcome =>
      at
        ? { kind: 'again', at, progress: { stage: next, findings, callbacks, looks: looks + (turnAt ? 0 : 1) } }
        : DONE;
    const hasFailed = findings.some(({ kind }) => kind === 'failed');
    if (hasFailed && (verdict || stage === 'accepted')) return { kind: 'done', result: takedownOf(event, findings) };
    if (stage === 'accepted' || verdict?.action === 'accept') {
      const { seesTakedown } = ADAPTERS[channel.kind].limits(channel.config);
      return goOn('accepted', seesTakedown ? nextWatch(channel.confirm, times) : undefined);
    }
    if (verdict && report.unsent) return DONE;
    return goOn(verdict ? 'returned' : 'submitted', nextLookUp(channel.confirm, times));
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
    async finish(unit, takedowns) {
      for (const takedown of takedowns) raiseAlert(unit, takedown);
    },
    async abandon(unit, { payload, progress }, abandoned) {
      const awaitsVerdict = !payload.abandoned && (progress?.stage ?? 'submitted') === 'submitted';
      if (awaitsVerdict) await addJobs(unit, confirmJob, [jobOf({ ...payload, abandoned })]);
    },
  });
}

/** The run keeps its status: the post did go out. */
function takedownOf(
  { task_code, run, traceparent }: Submission,
  findings: readonly PartFinding[],
): AlertFacts | undefined {
  const { schedule, channel } = run;
  const kind = 'post_taken_down';
  const error = findings
    .map((finding) => (finding.kind === 'failed' ? finding.error : undefined))
    .find((cause) => cause?.code === kind);
  if (!error) return undefined;
  const summary = `The live post of "${schedule}" on "${channel}" was taken down. ${explainError(error)}`;
  return {
    cause: `${kind}:${task_code}`,
    kind,
    summary,
    schedule,
    channel,
    task_code,
    reason_code: kind,
    trace_id: traceIdOf(traceparent),
  };
}
