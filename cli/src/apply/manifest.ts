import { z } from 'zod';
import { putAlertRoute, putModel, putSchedule, putToolServer, saveSubscription } from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import { readYaml } from '../yaml-file.ts';
import { actors } from './actors.ts';
import { channels } from './channels.ts';
import { chat } from './chat.ts';
import { knowledge } from './knowledge.ts';
import { putSection, type Item, type Section } from './sections.ts';

/** The lists that a file may hold, in the order of saving: what others name comes first. */
export const SECTIONS: Readonly<Record<string, Section>> = {
  actors,
  models: putSection('model', putModel, { secret: ['api_key', 'base_url'] }),
  tool_servers: putSection('tool server', putToolServer, { secret: ['url', 'token'] }),
  knowledge,
  channels,
  schedules: putSection('schedule', putSchedule, { kept: ['owner', 'enabled'] }),
  alert_routes: putSection('alert route', putAlertRoute),
  chat,
  subscriptions: putSection('subscription', saveSubscription, { kept: ['cursor'], secret: ['url', 'secret'] }),
};

const manifest = z.strictObject(
  Object.fromEntries(Object.entries(SECTIONS).map(([key, { item }]) => [key, z.array(item).default([])])),
);

/** Every item of a file, in the order of saving. */
export type Manifest = readonly (readonly [Section, Item])[];

/** Checks the whole file before any of it is saved. */
export function readManifest(text: string, env: NodeJS.ProcessEnv): Manifest {
  const { data, error } = manifest.safeParse(readYaml(text, env) ?? {});
  if (error) throw new SetupError(`Nothing was saved. Correct the file:\n${z.prettifyError(error)}`);
  const all = Object.entries(SECTIONS).flatMap(([key, section]) => {
    const items = data[key] ?? [];
    const seen = new Set<string>();
    const twice = items.find(({ id }) => seen.has(id) || !seen.add(id));
    if (twice) throw new SetupError(`Nothing was saved. Two ${key} have the id "${twice.id}"; rename one.`);
    const order = (item: Item): number => section.order?.(item) ?? 0;
    return items.toSorted((a, b) => order(a) - order(b)).map((item) => [section, item] as const);
  });
  if (all.length > 0) return all;
  throw new SetupError(`The file holds nothing to save. Give it lists of: ${Object.keys(SECTIONS).join(', ')}.`);
}
