import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/**
 * The licence texts of the packages that these bundled modules came from.
 * @param {string[]} modulePaths
 * @returns {string}
 */
export function licenceNotices(modulePaths) {
  const folders = new Set(modulePaths.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const notices = new Set([...folders].map(noticeOf));
  return ['Countersign bundles the packages below.', ...[...notices].sort()].join(`\n\n${'-'.repeat(80)}\n\n`) + '\n';
}

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  const credit = author ? `, by ${author.name ?? author}` : '';
  return [`${name} ${version} (${license ?? 'see below'})${credit}`, ...texts].join('\n\n');
}
