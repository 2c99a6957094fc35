import { readFileSync } from 'node:fs';
import { SetupError } from '@countersign/database/errors';
import { COMMAND_VARIABLES, SETTINGS } from './schema.ts';

export interface Reading {
  /** Each setting's value: trimmed, taken from its file if need be, and undefined if blank. */
  readonly values: Readonly<Record<string, string | undefined>>;
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
}

const KNOWN_NAMES = new Set([
  ...Object.entries(SETTINGS).flatMap(([name, { fromFile }]) => (fromFile ? [name, `${name}_FILE`] : [name])),
  ...COMMAND_VARIABLES,
]);

/** `ignoring` is for the settings that the caller makes itself. */
export function readSettings(env: NodeJS.ProcessEnv, ignoring: readonly string[] = []): Reading {
  const values: Record<string, string | undefined> = {};
  const faults: string[] = [];
  for (const [name, { shape, mustBe, fromFile }] of Object.entries(SETTINGS)) {
    if (ignoring.includes(name)) continue;
    const file = fromFile && env[`${name}_FILE`];
    try {
      values[name] = env[name]?.trim() || (file ? readFileSync(file, 'utf8').trim() : undefined);
    } catch (error) {
      faults.push(`Cannot read ${file}, which ${name}_FILE names (${(error as NodeJS.ErrnoException).code}).`);
    }
    if (!shape.optional().safeParse(values[name]).success) faults.push(`${name} must be ${mustBe}.`);
  }
  const warnings = Object.keys(env)
    .filter((name) => /^COUNTERSIGN_/i.test(name) && !KNOWN_NAMES.has(name))
    .map(
      (name) => `${name} is not a setting, so it has no effect. docs/reference/configuration.md lists the settings.`,
    );
  return { values, faults, warnings };
}

/** Refuses with every fault at once. Otherwise it puts the clean values in `process.env`, where the services read them. */
export function adoptSettings(ignoring: readonly string[] = []): void {
  const { values, faults, warnings } = readSettings(process.env, ignoring);
  for (const warning of warnings) console.error(warning);
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
}

/** After `adoptSettings`. */
export function required(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new SetupError(`Set ${name} to ${SETTINGS[name]?.mustBe}.`);
}

/** What a local stack gives its services, whatever the environment says. */
export const SET_BY_UP: readonly string[] = [
  'DATABASE_URL',
  'NATS_URL',
  'COUNTERSIGN_ADMIN_TOKEN',
  'COUNTERSIGN_SECRET_KEY_FILE',
  'COUNTERSIGN_HOST',
  'COUNTERSIGN_PORT',
  'COUNTERSIGN_HEALTH_PORT',
  'COUNTERSIGN_HEALTH_HOST',
  'COUNTERSIGN_PUBLIC_URL',
];
