import type { Command } from 'commander';
import { adoptSettings, required } from '../settings/read.ts';
import { startBrokerKeeper } from '../stack/broker/keeper.ts';
import { DataFolder } from '../stack/data-folder.ts';
import { prepareNats, reloadNats } from '../stack/nats.ts';
import { listenForStop } from '../stack/stop-request.ts';
import { supervise } from '../stack/supervise.ts';

type Flags = Record<'dataDir' | 'host' | 'published', string>;

/** The keeper makes nats-server reload by a signal, which cannot cross containers. So they share one. */
export function define(command: Command): void {
  command
    .requiredOption('--data-dir <dir>', "where the streams and the sources' logins are kept")
    .requiredOption('--host <address>', 'where NATS listens; its port and password are those of NATS_URL')
    .requiredOption('--published <host:port>', 'NATS, as sources reach it')
    .action(async ({ dataDir, host, published }: Flags) => {
      adoptSettings();
      const natsUrl = required('NATS_URL');
      const { port, password } = new URL(natsUrl);
      const say = console.log;
      const { stopping, requested } = listenForStop();
      const folder = await DataFolder.claim(dataDir);
      const nats = await prepareNats(folder, { host, port: Number(port), password, say });
      nats.on('output', (text) => process.stdout.write(text));
      supervise(nats, stopping.signal, say);
      try {
        await nats.start(stopping.signal);
        const keeper = await startBrokerKeeper({
          natsUrl,
          publicAddress: published,
          configDir: folder.path,
          reload: () => reloadNats(nats),
          log: say,
        });
        await requested;
        await keeper.stop();
      } finally {
        stopping.abort();
        await nats.stop();
        folder.release();
      }
    });
}
