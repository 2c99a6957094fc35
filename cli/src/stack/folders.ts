import { homedir } from 'node:os';
import { join } from 'node:path';

export const isRoot = (): boolean => process.getuid?.() === 0;

const dataHome = (): string => join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'countersign');

export const defaultDataDir = (): string => join(dataHome(), 'data');
export const demoDataDir = (): string => join(dataHome(), 'demo');

/** Root's is outside its home, which the account that runs PostgreSQL cannot enter. */
export function cacheDir(): string {
  if (process.env.COUNTERSIGN_CACHE_DIR) return process.env.COUNTERSIGN_CACHE_DIR;
  if (isRoot()) return '/var/cache/countersign';
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'countersign');
}
