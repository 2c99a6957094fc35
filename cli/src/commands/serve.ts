import { Argument, type Command } from 'commander';
import { SERVICE_NAMES, type ServiceName } from '@countersign/contracts';
import { serveHealth, startService, type Connections, type ServiceCore } from '@countersign/messaging';
import { adoptSettings, required } from '../settings/read.ts';

type Start = (connections: Connections) => Promise<{ service: ServiceCore; stop(): Promise<void> }>;

/** A process loads only the services that it runs. */
const START: Record<ServiceName, Start> = {
  'task-service': async (to) => startService((await import('@countersign/task-service')).taskService, to),
  scheduler: async (to) => startService((await import('@countersign/scheduler')).scheduler, to),
  generator: async (to) => startService((await import('@countersign/generator')).generator, to),
  dispatcher: async (to) => startService((await import('@countersign/dispatcher')).dispatcher, to),
  confirmer: async (to) => startService((await import('@countersign/confirmer')).confirmer, to),
  gateway: async (to) => startService((await import('@countersign/gateway')).gateway, to),
};

export function define(command: Command): void {
  command
    .addArgument(new Argument('<services...>', 'the services to run in this process').choices(SERVICE_NAMES))
    .addHelpText(
      'after',
      '\nIt needs DATABASE_URL and NATS_URL; docs/reference/configuration.md lists the other settings.',
    )
    .action(async (names: ServiceName[]) => {
      adoptSettings();
      const connections = { databaseUrl: required('DATABASE_URL'), natsUrl: required('NATS_URL') };
      let started: ServiceCore[] | undefined;
      const healthPort = await serveHealth(() => started);
      // Until the services are up there is no work in hand, so a signal may end the process as it does by default.
      const running = await Promise.all([...new Set(names)].map((name) => START[name](connections)));
      started = running.map(({ service }) => service);
      const asked = stopAsked();
      if (process.connected && healthPort) process.send?.({ healthPort });
      if (process.connected) process.send?.('ready');
      await asked;
      await Promise.all(running.map((service) => service.stop()));
      // Idle connections to platforms would keep the process for a while yet.
      process.exit(0);
    });
}

/** By a signal, or by the end of the supervisor that forked this process. */
function stopAsked(): Promise<void> {
  return new Promise((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => resolve());
  });
}
