import { Argument, type Command } from 'commander';
import { SERVICE_NAMES, type ServiceName } from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import { serveHealth, startService, type Connections, type ServiceCore } from '@countersign/messaging';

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
    .addHelpText('after', '\nIt needs DATABASE_URL and NATS_URL; docs/configuration.md lists the other settings.')
    .action(async (names: ServiceName[]) => {
      const connections = {
        databaseUrl: requireUrl('DATABASE_URL', 'postgres://user:password@host/countersign'),
        natsUrl: requireUrl('NATS_URL', 'nats://user:password@host:4222'),
      };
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

function requireUrl(variable: string, example: string): string {
  const value = process.env[variable];
  if (value?.split(',').every((url) => url.includes('://') && URL.canParse(url.trim()))) return value;
  throw new SetupError(`Set ${variable} to an address such as ${example}, or use \`countersign up\`.`);
}

/** By a signal, or by the end of the supervisor that forked this process. */
function stopAsked(): Promise<void> {
  return new Promise((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => resolve());
  });
}
