import type { Command } from 'commander';
import { Client } from '@countersign/client';
import { applyManifest, type Applied } from '../apply/apply.ts';
import { readManifest } from '../apply/manifest.ts';
import { findAccess } from '../stack/access.ts';
import { bytesOf } from '../yaml-file.ts';

export function define(command: Command): void {
  command
    .argument(
      '<file>',
      'YAML with lists of actors, models, knowledge, channels and schedules; ${NAME} comes from the environment',
    )
    .option('--data-dir <dir>', 'the data folder of a running stack')
    .action(async (file: string, where: { dataDir?: string }) => {
      const manifest = readManifest(new TextDecoder().decode(bytesOf(file)), process.env);
      for await (const applied of applyManifest(new Client(findAccess(where)), manifest)) {
        console.log(describe(applied));
        if ('refusal' in applied) process.exitCode = 1;
      }
    });
}

function describe(applied: Applied): string {
  const item = `${applied.kind} ${applied.id}`;
  if ('refusal' in applied) return `refused  ${item}: ${applied.refusal.message}`;
  const { created, token, nats_url, unchecked = [] } = applied;
  const notes = [
    token && `token, shown only now: ${token}`,
    nats_url && `broker login: ${nats_url}`,
    ...unchecked.map((what) => `not checked: ${what}`),
  ];
  return [`${created ? 'created' : 'saved  '}  ${item}`, ...notes.filter(Boolean)].join('\n           ');
}
