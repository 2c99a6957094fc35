import type { Command } from 'commander';
import { applyManifest, planManifest, type Outcome, type Planned } from '../apply/apply.ts';
import { linesOf } from '../apply/diff.ts';
import { readManifest, SECTIONS } from '../apply/manifest.ts';
import type { Saved } from '../apply/sections.ts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT } from '../frame/exit.ts';
import { plain, plainJson } from '../frame/plain.ts';
import { textOf } from '../yaml-file.ts';

interface Flags extends ClientFlags {
  readonly dryRun?: boolean;
}

type Description = [verdict: string, notes: string[]];

export function define(command: Command): void {
  command
    .argument('<file>', `YAML with lists of ${Object.keys(SECTIONS).join(', ')}; \${NAME} comes from the environment`)
    .option('--dry-run', 'show what would change, and save nothing');
  clientCommand(command, 'apply team.yaml --dry-run', 'apply team.yaml').action(async (file: string, flags: Flags) => {
    const manifest = readManifest(await textOf(file), process.env);
    const client = connect(flags);
    if (!flags.dryRun) return report(applyManifest(client, manifest), describeSaved, flags);
    await report(planManifest(client, manifest), describePlanned, flags);
    if (!flags.json) console.log('Nothing was saved. Live checks of channels and models run only on saving.');
  });
}

async function report<Result extends object>(
  outcomes: AsyncIterable<Outcome<Result>>,
  describe: (result: Result) => Description,
  { json }: Flags,
): Promise<void> {
  const items: object[] = [];
  try {
    for await (const outcome of outcomes) {
      const item = `${outcome.kind} ${outcome.id}`;
      if ('refusal' in outcome) {
        process.exitCode = EXIT.failed;
        items.push({ ...outcome, refusal: outcome.refusal.toProblem() });
        if (!json) console.log(plain(`refused  ${item}: ${outcome.refusal.message}`));
        continue;
      }
      const [verdict, notes] = describe(outcome);
      items.push(outcome);
      if (!json) console.log(plain([`${verdict.padEnd(7)}  ${item}`, ...notes].join('\n           ')));
    }
  } finally {
    // Also after a failure, since a new actor's token is shown only once.
    if (json) console.log(plainJson({ items }, 2));
  }
}

function describeSaved({ created, token, secret, nats_url, unchecked = [] }: Saved): Description {
  const notes = [
    token && `token, shown only now: ${token}`,
    secret && `signing secret, shown only now: ${secret}`,
    nats_url && `broker login: ${nats_url}`,
    ...unchecked.map((what) => `not checked: ${what}`),
  ];
  return [created ? 'created' : 'saved', notes.flatMap((note) => note || [])];
}

function describePlanned({ created, changes, not_compared }: Planned): Description {
  const secrets = not_compared.map((field) => `? ${field}: a secret, which cannot be compared`);
  return [created ? 'create' : changes.length > 0 ? 'change' : 'same', [...changes.flatMap(linesOf), ...secrets]];
}
