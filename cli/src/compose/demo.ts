import type { Command } from 'commander';
import { simulatePlatforms, tellStory } from '../demo/story.ts';
import { adoptSettings, required } from '../settings/read.ts';
import { listenForStop } from '../stack/stop-request.ts';

export function define(command: Command): void {
  command
    .requiredOption('--url <url>', 'the gateway')
    .requiredOption('--host <name>', 'this container, as the services reach it')
    .action(async ({ url, host }: { url: string; host: string }) => {
      adoptSettings();
      const access = { url, token: required('COUNTERSIGN_ADMIN_TOKEN'), nats_url: required('NATS_URL') };
      const platforms = await simulatePlatforms(host);
      try {
        await tellStory(access, platforms);
        const { requested } = listenForStop();
        console.log('\nThe simulators keep serving.');
        await requested;
      } finally {
        await platforms.close();
      }
    });
}
