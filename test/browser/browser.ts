import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import type { Api } from '../support/http.ts';

export const DESKTOP = { width: 1360, height: 850 };
export const PHONE = { width: 390, height: 844 };

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath)
    throw new Error('No Chromium found. Run `apt-get install chromium`, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath });
}

export async function linkFor(admin: Api, actor: string): Promise<string> {
  return (await admin.ok('POST', '/v1/sign-in-links', { actor })).url;
}

/** A browser of one person's own, signed in by a link. `errors` gathers whatever it logs, throws or loads from elsewhere. */
export async function signIn(browser: Browser, link: string, options: BrowserContextOptions = {}) {
  const { origin } = new URL(link);
  const context = await browser.newContext({
    baseURL: origin,
    viewport: DESKTOP,
    locale: 'en-GB',
    timezoneId: 'Asia/Shanghai',
    ...options,
  });
  context.setDefaultTimeout(45_000);
  const page = await context.newPage();
  const errors: string[] = [];
  page.on(
    'console',
    (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`),
  );
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on(
    'request',
    (request) =>
      /^(?!blob:|data:)/.test(request.url()) && !request.url().startsWith(origin) && errors.push(request.url()),
  );
  await page.goto(link);
  await page.getByRole('button', { name: /Sign in|登录/ }).click();
  await page.locator('.shell').waitFor();
  return { page, context, errors };
}

/** Resolves once the page has its heading and no placeholder, with the milliseconds since its navigation began. */
export async function usable(page: Page): Promise<number> {
  const ready = `document.querySelector('main h1') && !document.querySelector('[aria-busy]') && performance.now()`;
  // Evaluated each time, since the page's policy forbids the `eval` with which Playwright would poll.
  return page.evaluate(
    `new Promise((resolve) => { const look = () => { const at = ${ready}; at ? resolve(at) : requestAnimationFrame(look); }; look(); })`,
  );
}

export async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = (await page.evaluate('axe.run({ resultTypes: ["violations"] })')) as axe.AxeResults;
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
}
