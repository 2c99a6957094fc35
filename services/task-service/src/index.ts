import { EVENTS_SUBJECT, INTAKE_PREFIX, WORK_PREFIX } from '@countersign/contracts';
import { ensureStream, type ServiceDefinition } from '@countersign/messaging';
import { serveActors } from './actors/api.ts';
import { ensureResultStreams } from './actors/broker-login.ts';
import { Directory } from './actors/directory.ts';
import { serveLockout } from './actors/lockout.ts';
import { serveTokens } from './actors/token-api.ts';
import { adoptAdminToken } from './actors/tokens.ts';
import { serveCommands } from './api/commands.ts';
import { runAddressMigrations, serveRunAddresses } from './api/run-addresses.ts';
import { runReportMigrations, serveRunReports } from './api/run-reports.ts';
import { serveRuns } from './api/runs.ts';
import { serveScorecards } from './api/scorecards.ts';
import { serveTickets } from './api/tickets.ts';
import { serveAudit } from './audit/api.ts';
import { serveVerify } from './audit/verify.ts';
import { serveComments } from './evidence/comments.ts';
import { serveFiles } from './evidence/files.ts';
import { serveFeed } from './feeds/api.ts';
import { Feed } from './feeds/feed.ts';
import { serveRewind } from './feeds/rewind.ts';
import { feedMigrations } from './feeds/tables.ts';
import { serveClaims } from './flow/claim.ts';
import { serveHeartbeats } from './flow/heartbeat.ts';
import { serveNotices } from './flow/notices.ts';
import { Policy, servePolicy } from './flow/policy.ts';
import { sweepTickets } from './flow/sweeps.ts';
import { serveCheck } from './intake/check.ts';
import { readNatsIntake } from './intake/nats.ts';
import { parkingMigrations } from './intake/parking.ts';
import { kafkaSettings } from './kafka/settings.ts';
import { kafkaMigrations } from './kafka/store.ts';
import { Ledger } from './ledger/ledger.ts';
import { reannounceQuietRuns } from './ledger/reannounce.ts';
import { migrations, type Tables } from './tables.ts';

export { FEED_AFTER_RESTORE } from './feeds/tables.ts';

export const taskService: ServiceDefinition<Tables> = {
  name: 'task-service',
  schema: 'ledger',
  migrations: {
    ...migrations,
    ...runAddressMigrations,
    ...runReportMigrations,
    ...feedMigrations,
    ...parkingMigrations,
    ...kafkaMigrations,
  },
  async start(service) {
    await adoptAdminToken(service);
    // Upstream systems may publish and subscribe as soon as this service is ready.
    for (const subject of [INTAKE_PREFIX, EVENTS_SUBJECT, WORK_PREFIX]) await ensureStream(service, subject);
    await ensureResultStreams(service);
    const directory = new Directory(service);
    const policy = new Policy(service);
    const ledger = new Ledger(service, directory, policy);
    serveActors(service, directory);
    serveCommands(service, ledger);
    serveTokens(service, directory);
    serveLockout(service, directory);
    serveTickets(service, directory);
    serveClaims(service, ledger);
    serveHeartbeats(service);
    serveNotices(service);
    serveScorecards(service);
    serveComments(service);
    serveFiles(service);
    servePolicy(service, policy);
    serveRuns(service);
    serveRunAddresses(service);
    serveRunReports(service);
    serveVerify(service);
    serveAudit(service);
    const feed = new Feed(service);
    const kafka = kafkaSettings(process.env);
    serveCheck(service, ledger);
    serveFeed(service, feed);
    serveRewind(service, feed, kafka !== undefined);
    readNatsIntake({ service, ledger, directory }, kafka !== undefined);
    if (kafka) await (await import('./kafka/index.ts')).startKafka({ service, ledger, directory }, feed, kafka);
    reannounceQuietRuns(service);
    sweepTickets(service, ledger, policy);
  },
};
