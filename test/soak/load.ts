import { connect } from '@nats-io/transport-node';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { publishAs, saveSchedule, trigger, webhookChannel, type System } from '../support/index.ts';

const TICKETS_PER_BATCH = 10;

/** Gives one second's work: tickets over HTTP and NATS with repeats, a claim, deliveries, and a person's reads. */
export async function setUpLoad(system: System) {
  const { admin } = system;
  const worker = await system.actor('worker', { kind: 'agent', pools: ['crew'] });
  const lead = await system.actor('lead');
  const upstream = await system.actor('upstream', { kind: 'system', speaks_for: ['worker', 'lead'] });
  const broker = await connect(brokerOptions(upstream.nats_url));
  const site = await webhookChannel(admin, 'site', { recordRequests: false, confirm: { poll_s: 1 } });
  await saveSchedule(admin, 'site');
  await saveSchedule(admin, 'clock', { cron: '*/2 * * * * ?', dialect: 'quartz', channels: ['site'] });
  await admin.ok('PUT', '/v1/subscriptions/blocked', { url: site.url, filter: { actions: ['block'] } });

  async function claimed(code: string) {
    await lead.ok('POST', '/v1/tasks', { task_code: code, title: '认领', pool: 'crew' });
    const ticket = await worker.ok('POST', '/v1/tasks/claim', { pool: 'crew', key: code, lease_s: 60 });
    // An earlier second's claim may have taken this second's ticket, and ended it.
    if (!ticket) return;
    const receipts = `/v1/tasks/${ticket.task_code}/receipts`;
    await worker.ok('POST', receipts, { receipt_id: 'submit', action: 'submit', evidence_ref: 'e' });
    await lead.ok('POST', receipts, { receipt_id: 'accept', action: 'accept' });
  }

  return {
    second: (at: number) =>
      Promise.all([
        upstream.ok('POST', '/v1/commands', lifecycles(`H-${at}`)),
        publishAs(broker, 'upstream', lifecycles(`N-${at}`)),
        claimed(`P-${at}`),
        trigger(admin, 'site'),
        lead.get(['/v1/tasks?owner=lead', '/v1/runs?limit=20', '/v1/stats', '/v1/events?cursor=now'][at % 4]!),
      ]),
    stop: () => Promise.all([broker.close(), site.close()]),
  };
}

function lifecycles(prefix: string) {
  return Array.from({ length: TICKETS_PER_BATCH }, (_, index) => `${prefix}-${index}`).flatMap((task_code) => {
    const receipt = (action: string, actor: string, more = {}) => ({
      type: 'receipt',
      task_code,
      receipt_id: action,
      action,
      actor,
      ...more,
    });
    return [
      { type: 'dispatch', task_code, title: '整理周报', executor: 'worker', acceptor: 'lead' },
      receipt('start', 'worker'),
      receipt('start', 'worker'),
      receipt('submit', 'worker', { evidence_ref: 'https://example.com/pr/12' }),
      receipt('accept', 'lead'),
    ];
  });
}
