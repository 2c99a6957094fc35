import { existsSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { folderOf, placeOptions, type PlaceFlags } from '../backup/place.ts';
import { EXIT } from '../frame/exit.ts';
import { findLogin } from '../frame/login.ts';
import { plain, plainJson } from '../frame/plain.ts';
import { readSettings, required, SET_BY_UP } from '../settings/read.ts';
import { localAccess } from '../stack/access.ts';
import { shellWord } from '../stack/shell.ts';
import { attempt, fault, ok, warning, type Finding } from './finding.ts';
import { checkRunning } from './running.ts';
import { checkBroker, checkDatabase } from './servers.ts';

const FREE_GIB_MIN = 2;

export function define(command: Command): void {
  placeOptions(command)
    .option('--json', 'print JSON')
    .addHelpText('after', '\nIt changes nothing, and exits with 1 on any fault.')
    .action(async (flags: PlaceFlags & { json?: boolean }) => {
      const folder = folderOf(flags);
      const findings = [
        ...checkSettings(flags),
        ...(folder ? await attempt('Data folder', () => checkFolder(folder)) : []),
        ...(flags.ownServers ? await checkOwnServers(folder) : await attempt('Stack', () => checkStack(folder))),
      ];
      const lines = findings.map(({ status, check, detail }) => `${status.padEnd(8)}${check.padEnd(14)}${detail}`);
      console.log(flags.json ? plainJson(findings, 2) : plain(lines.join('\n')));
      if (findings.some(({ status }) => status === 'fault')) process.exitCode = EXIT.failed;
    });
}

function checkSettings({ ownServers }: PlaceFlags): Finding[] {
  const { values, faults, warnings } = readSettings(process.env, ownServers ? [] : SET_BY_UP);
  for (const [name, value] of Object.entries(values)) if (value !== undefined) process.env[name] = value;
  const found = [
    ...faults.map((text) => fault('Settings', text)),
    ...warnings.map((text) => warning('Settings', text)),
  ];
  return found.length > 0 ? found : [ok('Settings', 'valid')];
}

function checkFolder(folder: string): Finding[] {
  const check = 'Data folder';
  if (!existsSync(folder)) return [fault(check, `${folder} does not exist. Name the stack's with --data-dir.`)];
  const { bavail, bsize } = statfsSync(folder);
  const freeGib = (bavail * bsize) / 2 ** 30;
  const room = `${folder} has ${freeGib.toFixed(1)} GiB free`;
  const exposed = ['secret.key', 'admin.token', 'stack.json', 'sources.json']
    .map((name) => join(folder, name))
    .filter((file) => (statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o077);
  return [
    freeGib < FREE_GIB_MIN ? warning(check, `${room}. Make room: on a full disk, nothing is sent.`) : ok(check, room),
    ...exposed.map((file) => warning(check, `Other accounts may read a secret. Run: chmod 600 ${shellWord(file)}`)),
  ];
}

async function checkStack(dataDir: string | undefined): Promise<Finding[]> {
  const access = localAccess({ dataDir });
  return [
    ...(await attempt('PostgreSQL', () => checkDatabase(access.database_url, dataDir))),
    ...(await attempt('NATS', () => checkBroker(access.nats_url))),
    ...(await checkRunning(access)),
  ];
}

async function checkOwnServers(folder: string | undefined): Promise<Finding[]> {
  return [
    ...(await attempt('PostgreSQL', () => checkDatabase(required('DATABASE_URL'), folder))),
    ...(await attempt('NATS', () => checkBroker(required('NATS_URL')))),
    ...(await attempt('Gateway', () => checkRunning(findLogin({})))),
  ];
}
