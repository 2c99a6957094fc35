import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startSystem, type System } from '../support/index.ts';
import { DESKTOP, launchChromium, linkFor, PHONE, seriousFindings, signIn, usable } from './browser.ts';
import { fillTeam } from './team.ts';

let system: System;
let browser: Browser;
let team: Awaited<ReturnType<typeof fillTeam>>;

beforeAll(async () => {
  [system, browser] = await Promise.all([startSystem(), launchChromium()]);
  team = await fillTeam(system);
});

afterAll(async () => {
  await browser?.close();
  await system?.stop();
  await team?.close();
});

// prettier-ignore
const pagesOf = ({ failedRun, review }: typeof team) => [
  '/', '/tickets', '/board', '/tickets/OPS-108', '/scorecards', '/audit', '/reviews', `/reviews/${encodeURIComponent(review)}`,
  '/schedules', '/calendar', '/schedules/morning-brief', '/edit-schedule/daily-tea', '/runs', `/runs/${encodeURIComponent(failedRun)}`,
  '/channels', '/new-channel', '/new-channel?kind=wechat_mp', '/channels/intranet', '/knowledge', '/knowledge/shop', '/images', '/models',
  '/alerts', '/alert-routes', '/chat', '/dead-letters', '/actors', '/actors/bot-7',
];

// With SCREENSHOTS set to a folder, each page is also saved there.
it.each([
  { locale: 'en-GB', size: 'desktop', colorScheme: 'light' },
  { locale: 'zh-CN', size: 'desktop', colorScheme: 'dark' },
  { locale: 'zh-CN', size: 'phone', colorScheme: 'light' },
  { locale: 'en-GB', size: 'phone', colorScheme: 'dark' },
] as const)('shows every page in $locale on a $size, $colorScheme', async ({ size, ...options }) => {
  const viewport = size === 'phone' ? PHONE : DESKTOP;
  const { page, context, errors } = await signIn(browser, await linkFor(system.admin, 'li'), { ...options, viewport });
  for (const [n, path] of pagesOf(team).entries()) {
    await page.evaluate(`history.pushState(null, '', ${JSON.stringify(path)})`);
    await page.evaluate('new Promise(requestAnimationFrame)');
    await page.mouse.move(0, 0);
    await usable(page);
    errors.push(
      ...(await page.getByRole('button', { name: /^(Try again|重试|Reload|重新加载)$/ }).allInnerTexts()).map(
        () => `${path} failed`,
      ),
    );
    errors.push(...(await seriousFindings(page)));
    const spills = `[document.documentElement, document.querySelector('main')].some((box) => box.scrollWidth > box.clientWidth)`;
    if (await page.evaluate(spills)) errors.push(`${path} scrolls sideways`);
    const file = `${options.locale}-${size}-${String(n).padStart(2, '0')}.png`;
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, file) });
  }
  await context.close();
  expect(errors).toEqual([]);
});
