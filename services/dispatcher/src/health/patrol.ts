import type { ChannelStore, CurrentChannel } from '@countersign/channels';
import type { Ticket } from '@countersign/contracts';
import { DONE, repeat, runJobs, transact } from '@countersign/messaging';
import type { LiveCheck } from '../channels/check.ts';
import type { Dispatcher, HealthRow } from '../tables.ts';
import { comingRuns } from './coming-runs.ts';
import type { HealthRecord } from './record.ts';
import { findTicket, openingOf, receiptFor, tell } from './repair-ticket.ts';
import { checkDueAt, describeBreak } from './rules.ts';
import { addPatrols, patrolJob } from './wake.ts';

const CHECKS_AT_ONCE = 20;
/** How often an open repair ticket is read, to see whether it was submitted. This costs the platform nothing. */
const TICKET_POLL_MS = 10_000;
const ROLL_CALL_MS = 3600_000;
const PAGE = 500;

/** Checks each enabled channel daily, and sooner while it is suspect or broken, and keeps its repair ticket in step. */
export function patrolChannels(service: Dispatcher, store: ChannelStore, check: LiveCheck, record: HealthRecord): void {
  async function checkIfDue(
    channel: CurrentChannel,
    health: HealthRow | undefined,
    ticket: Ticket | undefined,
  ): Promise<HealthRow> {
    const isSubmitted = health && ticket?.status === 'submitted' && ticket.updated_at > health.latest.checked_at;
    if (health && !isSubmitted && checkDueAt(health) > new Date()) return health;
    const occasion = health?.suspected ? 'failed_send' : 'patrol';
    const result = await check.now(channel);
    return (await record.add({ channel: channel.id, version: channel.version, occasion, result })).health;
  }

  /** Says when to come back; undefined once there is nothing left to watch. */
  async function patrol(id: string): Promise<Date | undefined> {
    const [found] = await store.current([id]);
    const channel = found?.enabled ? found : undefined;
    if (!channel) await record.retire(id);
    const known = (await record.of([id])).get(id);
    const ticket = known?.repair_ticket ? await findTicket(service, known.repair_ticket) : undefined;
    const health = channel ? await checkIfDue(channel, known, ticket) : known;
    if (!health?.repair_ticket) return channel && health && checkDueAt(health);

    const command =
      !ticket && channel && health.broken_since
        ? openingOf(health.repair_ticket, id, channel.owner, describeBreak(health, await comingRuns(service, id)))
        : ticket && receiptFor(ticket, health);
    const isInStep = !command || (await tell(service, command));
    if (isInStep && !health.broken_since) await record.forgetTicket(id);
    return new Date(Date.now() + TICKET_POLL_MS);
  }

  runJobs(service, patrolJob, {
    concurrency: CHECKS_AT_ONCE,
    async work({ key }) {
      const at = await patrol(key);
      return at ? { kind: 'again', at } : DONE;
    },
  });

  // For a channel whose patrol ended as a dead letter, or whose save was cut short.
  repeat(service, 'patrol roll call', async () => {
    for (let after: string | undefined = ''; after !== undefined;) {
      const ids: string[] = await store.enabledIds(after, PAGE);
      await transact(service, (unit) => addPatrols(unit, ids));
      after = ids[PAGE - 1];
    }
    return ROLL_CALL_MS;
  });
}
