import { rmSync } from 'node:fs';
import type { Command } from 'commander';
import { simulatePlatforms, tellStory } from '../demo/story.ts';
import { signInLink } from '../stack/console-link.ts';
import { holderOf } from '../stack/data-folder.ts';
import { demoDataDir } from '../stack/folders.ts';
import { program, shellWord } from '../stack/shell.ts';
import { startStack } from '../stack/stack.ts';
import { listenForStop } from '../stack/stop-request.ts';

export function define(command: Command): void {
  command
    .option('--exit', 'stop after the story, instead of serving on')
    .action(async ({ exit }: { exit?: boolean }) => {
      const dataDir = demoDataDir();
      // A folder that another demo holds is left for `startStack` to refuse.
      if (holderOf(dataDir) === undefined) rmSync(dataDir, { recursive: true, force: true });
      console.log(`Starting PostgreSQL, NATS and six services in ${dataDir}, which each demo empties.`);
      const { stopping, requested } = listenForStop();
      const stack = await startStack({ dataDir, port: 0, signal: stopping.signal }).catch((error: unknown) => {
        if (!stopping.signal.aborted) throw error;
      });
      if (!stack) return console.log('Stopped.');
      const platforms = await simulatePlatforms();
      try {
        await tellStory(stack.access, platforms);
        console.log(
          exit ? nextAfterExit() : nextWhileServing(stack.access.url, await signInLink(stack.access, 'li'), dataDir),
        );
        if (!exit) await requested;
      } finally {
        await stack.stop();
        await platforms.close();
      }
    });
}

function nextAfterExit(): string {
  return `
Try next:

  ${program()} demo    # the same, and then it keeps serving
  ${program()} up      # a stack of your own, which keeps its data`;
}

function nextWhileServing(url: string, link: string, dataDir: string): string {
  return `
The demo is serving at ${url}. This link signs you in to its console as li, once:

  ${link}

Or try next, in another terminal:

  eval "$(${program()} env --data-dir ${shellWord(dataDir)})"
  curl -H "Authorization: Bearer $COUNTERSIGN_TOKEN" "$COUNTERSIGN_URL/v1/tasks/OPS-101"
  curl -H "Authorization: Bearer $COUNTERSIGN_TOKEN" "$COUNTERSIGN_URL/v1/runs?status=FAILED"
  ${program()} verify

Press Ctrl-C to stop.`;
}
