import { z } from 'zod';
import { channelSettings, modelSettings, name, newActor, newDocument, scheduleSettings } from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import { readYaml } from '../yaml-file.ts';

const manifest = z.strictObject({
  actors: z.array(newActor).default([]),
  models: z.array(modelSettings.extend({ id: name })).default([]),
  knowledge: z
    .array(z.strictObject({ id: name, embedding_model: name.optional(), documents: z.array(newDocument).default([]) }))
    .default([]),
  channels: z.array(channelSettings.extend({ id: name })).default([]),
  schedules: z.array(scheduleSettings.extend({ id: name })).default([]),
});
export type Manifest = z.infer<typeof manifest>;

/** Checks the whole file before any of it is saved. */
export function readManifest(text: string, env: NodeJS.ProcessEnv): Manifest {
  const { data, error } = manifest.safeParse(readYaml(text, env));
  if (error) throw new SetupError(`Nothing was saved. Correct the file:\n${z.prettifyError(error)}`);
  for (const [section, items] of Object.entries<{ id: string }[]>(data)) {
    const seen = new Set<string>();
    const twice = items.find(({ id }) => seen.has(id) || !seen.add(id));
    if (twice) throw new SetupError(`Nothing was saved. Two ${section} have the id "${twice.id}"; rename one.`);
  }
  return data;
}
