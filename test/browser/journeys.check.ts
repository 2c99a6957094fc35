import { readFile } from 'node:fs/promises';
import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { startFeishuRobotSimulator, startModelSimulator } from '@countersign/simulators';
import { httpApi } from '../support/http.ts';
import {
  runReaches,
  saveSchedule,
  startSystem,
  trigger,
  until,
  webhookChannel,
  type System,
} from '../support/index.ts';
import { launchChromium, linkFor, seriousFindings, signIn } from './browser.ts';

type Person = Awaited<ReturnType<typeof signIn>>;

let system: System;
let browser: Browser;
let admin: Person, li: Person, wang: Person;
const open: { close(): unknown }[] = [];
const kept = <Server extends { close(): unknown }>(server: Server) => (open.push(server), server);

const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
const field = (within: Page | Locator, name: string) => within.getByLabel(name, { exact: true });
const sees = (within: Page | Locator, text: string | RegExp) => within.getByText(text).first().waitFor();
const dialog = (page: Page) => page.locator('.dialog');
const isAccessible = async (page: Page) => expect(await seriousFindings(page)).toEqual([]);

/** Opens a dialog by its button, fills it in and sends it. */
async function answer(page: Page, opener: string, values: Record<string, string> = {}) {
  await button(page, opener).first().click();
  for (const [label, value] of Object.entries(values)) await field(dialog(page), label).fill(value);
  await dialog(page).locator('[type=submit]').click();
}

/** Chromium itself logs every answer of 400 or more, also one that the page expects and explains. */
function wasRefused({ errors }: Person, status: number) {
  expect(errors.splice(0)).toEqual([expect.stringContaining(`status of ${status}`)]);
}

beforeAll(async () => {
  [system, browser] = await Promise.all([startSystem(), launchChromium()]);
});

afterEach(() => expect([admin, li, wang].flatMap((person) => person?.errors.splice(0) ?? [])).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await system?.stop();
  await Promise.all(open.map((server) => server.close()));
});

it('signs the admin in by a link, who invites two colleagues', async () => {
  admin = await signIn(browser, await linkFor(system.admin, 'admin'));
  const { page } = admin;
  await sees(page, 'Three steps to your first confirmed post');
  expect(await page.evaluate('location.hash + document.cookie')).toBe('');
  await isAccessible(page);

  await page.getByRole('link', { name: 'Actors' }).click();
  async function invite(id: string) {
    await answer(page, 'Invite or add', { Id: id });
    const link = await dialog(page).locator('.copyable code').innerText();
    await button(page, 'Done').click();
    return signIn(browser, link);
  }
  [li, wang] = [await invite('li'), await invite('wang')];
  expect(await li.page.getByRole('navigation').first().innerText()).not.toContain('Channels');
});

it('refuses a bad channel, and saves a good one', async () => {
  const robot = kept(await startFeishuRobotSimulator({ secret: 'the-right-secret' }));
  const { page } = admin;
  await page.goto('/');
  await page.getByRole('link', { name: 'Connect a channel' }).click();
  await page.getByRole('link', { name: 'Feishu group robot' }).click();
  await field(page, 'Id').fill('team');
  await field(page, 'Address').fill(robot.url);
  await field(page, 'Secret').fill('a-wrong-secret');
  await button(page, 'Check and save').click();
  await sees(page.getByRole('alert'), /sign/i);
  wasRefused(admin, 400);
  expect((await system.admin.get('/v1/channels')).items).toEqual([]);
  await isAccessible(page);

  await field(page, 'Secret').fill('the-right-secret');
  await button(page, 'Check and save').click();
  await sees(page, 'It passed its last check');

  // Saving again keeps the secrets, which the page never gets back.
  await answer(page, 'Edit');
  await dialog(page).waitFor({ state: 'detached' });
  expect(await page.content()).not.toContain('the-right-secret');
});

it('takes a schedule through a dry run, an edit and a review to a confirmed post', async () => {
  const blog = kept(await webhookChannel(system.admin, 'blog'));
  const { page } = admin;
  await page.goto('/new-schedule');
  await field(page, 'Id').fill('weekly');
  await field(page, 'Cron').fill('30 8 29 2 *');
  await sees(page, /29 Feb.*08:30/);
  await field(page, 'Title').fill('Weekly notes');
  await field(page, 'Text').fill('Posted on **{{ channel }}** with green tea.');
  await field(page, 'blog').check();
  await field(page, 'A person approves each post').check();
  await field(page, 'li').check();
  await button(page, 'Dry run').click();
  await sees(page.getByRole('article'), 'Posted on blog with green tea.');
  await isAccessible(page);
  await button(page, 'Check and save').click();
  await answer(page, 'Run now');

  // Nobody reloads: the review reaches li's home page through the event stream.
  await li.page.getByRole('link', { name: 'Weekly notes' }).click();
  await button(li.page, 'Approve').waitFor();
  await page.goto('/reviews');
  await page.getByRole('link', { name: 'Weekly notes' }).click();
  await answer(page, 'Edit', { Text: 'Posted on **blog** with black tea.' });
  await sees(page.locator('ins'), 'black');
  expect(await button(page, 'Approve').count()).toBe(0);

  await li.page.getByRole('link', { name: 'A later revision' }).click();
  await sees(li.page.locator('del'), 'green');
  await isAccessible(li.page);
  expect(blog.posts).toEqual([]);
  await button(li.page, 'Approve').click();

  await page.goto('/runs');
  await page
    .getByRole('row', { name: /Success weekly → blog Read back/ })
    .getByRole('link')
    .first()
    .click();
  await sees(page, 'The platform shows our content.');
  await sees(page, 'Approved by li');
  expect(blog.posts).toMatchObject([{ text: expect.stringContaining('black tea') }]);
});

it('finds a false 200, explains it, and sends it again', async () => {
  const site = kept(await webhookChannel(system.admin, 'intranet', { mode: 'drop', confirm: { timeout_s: 1 } }));
  await saveSchedule(system.admin, 'intranet');
  const { page } = admin;
  await page.goto('/');
  await trigger(system.admin, 'intranet');
  await sees(page, 'Post failed · intranet');
  await page.getByRole('link', { name: 'Failed 1' }).click();
  await page
    .getByRole('row', { name: /No proof came in time May be live/ })
    .getByRole('link')
    .click();
  await sees(page, 'It was sent, but nothing proves that it arrived');
  await sees(page, /HTTP 200/);
  await button(page, 'It arrived').waitFor();
  await isAccessible(page);

  site.switches.mode = 'publish';
  await system.admin.ok('PUT', '/v1/channels/intranet', { ...site.settings, confirm: { poll_s: 0.2 } });
  await answer(page, 'Send again');
  await page.getByRole('heading', { name: 'It went out' }).waitFor();
  expect(site.posts).toHaveLength(1);
});

it('moves a ticket between two people, and keeps their text as text', async () => {
  const title = '<img src=x onerror=alert(1)> 整理周报';
  const code = 'OPS/100%25 #1';
  await li.page.goto('/tickets');
  await button(li.page, 'New ticket').first().waitFor();
  await li.page.keyboard.press('c');
  await field(li.page, 'Title').fill(title);
  await field(li.page, 'Criteria').fill('Has the figures\nFits one page');
  await field(dialog(li.page), 'Executor').fill('wang');
  await li.page.getByText('Code, due time').click();
  await field(li.page, 'Code').fill(code);
  await isAccessible(li.page);
  await li.page.keyboard.press('Control+Enter');
  await li.page.getByRole('heading', { name: title }).waitFor();
  expect(await button(li.page, 'Start').count()).toBe(0);

  await wang.page.getByRole('link', { name: title }).click();
  await button(wang.page, 'Start').click();
  await answer(wang.page, 'Submit', { Evidence: 'javascript:alert(1)' });
  await sees(li.page, 'javascript:alert(1)');
  expect(await li.page.locator('main a[href^="javascript"], main img').count()).toBe(0);
  expect(await button(wang.page, 'Accept').count()).toBe(0);
  await answer(li.page, 'Return', { Reason: 'That shows nothing.' });

  const report = '<script>document.title = "ran"</script>';
  await button(wang.page, 'Start').click();
  await button(wang.page, 'Submit').click();
  await field(wang.page, 'Or files').setInputFiles({
    name: 'report.html',
    mimeType: 'text/html',
    buffer: Buffer.from(report),
  });
  await dialog(wang.page).locator('[type=submit]').click();
  const [download] = await Promise.all([
    li.page.waitForEvent('download'),
    li.page.getByRole('link', { name: 'report.html' }).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toBe(report);

  await answer(li.page, 'Amend', { Labels: 'weekly，ops', Reason: 'For the search' });
  await sees(li.page, 'amended it');
  await answer(li.page, 'Accept');
  await sees(wang.page, 'accepted it');
  await button(wang.page, 'Verify').click();
  await sees(wang.page, 'The hash chain is whole');
  const { events } = await system.admin.ticket(code);
  expect(events.map(({ actor, action }) => `${actor} ${action}`).join()).toBe(
    'li dispatch,wang start,wang submit,li return,wang start,wang submit,li amend,li accept',
  );
  expect(events[6].changes).toEqual({ labels: ['weekly', 'ops'] });
});

it('refuses a verdict on work that changed while its dialog was open', async () => {
  const bot = await system.actor('bot', { kind: 'agent' });
  const liAgain = await system.actor('for-li', { kind: 'agent', speaks_for: ['li'] });
  const submit = async (evidence_ref: string) => (
    await bot.act('LATE', 'start'),
    bot.act('LATE', 'submit', { evidence_ref })
  );
  await liAgain.ok('POST', '/v1/tasks', { task_code: 'LATE', title: 'Late', executor: 'bot', actor: 'li' });
  await submit('first');
  await li.page.goto('/tickets/LATE');
  await button(li.page, 'Accept').click();
  await liAgain.act('LATE', 'amend', { actor: 'li', title: 'Later', reason: 'More to do' });
  await sees(li.page, 'More to do');
  await dialog(li.page).locator('[type=submit]').click();
  await dialog(li.page).getByRole('alert').waitFor();
  wasRefused(li, 409);
  expect((await system.admin.ticket('LATE')).status).toBe('submitted');
});

it('imports tickets, keeps a search in the address, and opens a row by keyboard', async () => {
  const { page } = li;
  await page.goto('/tickets');
  await button(page, 'Import').click();
  const buffer = Buffer.from('编号,标题,执行人\nIMP-1,核对发票,wang\nIMP-2,更新值班表,wang\n');
  await dialog(page).locator('[type=file]').setInputFiles({ name: 'tickets.csv', mimeType: 'text/csv', buffer });
  await button(page, 'Check the file').click();
  await button(page, 'Import 2').click();
  await sees(page, 'Imported');
  await button(page, 'Done').click();
  await field(page, 'Search tickets').fill('发票');
  await page.waitForURL(/q=/);
  await page.reload();
  await sees(page, '核对发票');
  expect(await page.getByRole('row').count()).toBe(2);
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await page.waitForURL('/tickets/IMP-1');
});

it('uploads a document and finds it', async () => {
  const { page } = admin;
  await page.goto('/knowledge');
  await button(page, 'Upload documents').click();
  await field(page, 'Collection').fill('shop');
  await field(page, 'Files').setInputFiles({
    name: 'tea.html',
    mimeType: 'text/html',
    buffer: Buffer.from('<h1>新茶</h1><p>明前龙井上架。</p>'),
  });
  await button(page, 'Upload').click();
  await sees(dialog(page), 'Added');
  await page.goto('/knowledge/shop?q=龙井');
  await sees(page, '明前龙井上架。');
});

it("accepts a run on a person's word, retries many, and pauses everything", async () => {
  const site = kept(await webhookChannel(system.admin, 'quiet', { mode: 'drop', confirm: { timeout_s: 1 } }));
  await saveSchedule(system.admin, 'quiet');
  const [seen, lost] = [await trigger(system.admin, 'quiet'), await trigger(system.admin, 'quiet')];
  await runReaches(system.admin, lost);
  const { page } = admin;
  await page.goto(`/runs/${seen}`);
  await answer(page, 'It arrived');
  await sees(page, 'A named person looked.');

  await page.goto('/runs?channel=quiet&until=2020-01-01T00:00:00Z');
  await button(page, 'Retry many').click();
  await button(page, 'Show what would be sent').click();
  await sees(page, 'Would be sent: 0. Left alone: 0.');

  await page.goto('/runs?channel=quiet');
  await answer(page, 'Pause everything', { Reason: 'A drill' });
  await sees(page, /All sending is paused/);
  await button(page, 'Resume').click();
  await button(page, 'Pause everything').waitFor();
  await button(page, 'Retry many').click();
  await field(page, 'Also runs that may be live').check();
  await button(page, 'Show what would be sent').click();
  await button(page, 'Send 1 again').click();
  await until(() => site.sends().length === 3);
});

it('edits a schedule without losing the settings that it has no field for', async () => {
  const model = kept(await startModelSimulator({ script: () => 'OK' }));
  const { page } = admin;
  await page.goto('/models');
  await answer(page, 'New model', { Id: 'writer', Address: model.url, 'Its name there': 'scripted' });
  await page.getByRole('cell', { name: 'writer', exact: true }).waitFor();
  const settings = {
    channels: ['blog'],
    spread_s: 60,
    gate: { waive: ['no_sources'] },
    agent: { model: 'writer', steps_max: 3, parameters: { stop: '' } },
  };
  const { created: _, ...before } = await saveSchedule(system.admin, 'tuned', settings);
  await page.goto('/edit-schedule/tuned');
  await field(page, 'Title').fill('A new title');
  await button(page, 'Check and save').click();
  await page.getByRole('heading', { name: 'A new title' }).waitFor();
  expect(await system.admin.get('/v1/schedules/tuned')).toEqual({
    ...before,
    title: 'A new title',
    version: 2,
    updated_at: expect.any(String),
  });
});

it('adds an alert route and a token, and finds a ticket from anywhere', async () => {
  const { page } = admin;
  await page.goto('/alert-routes');
  await button(page, 'New route').click();
  await field(page, 'Id').fill('on-call');
  await field(page, 'Channel').selectOption('team');
  await button(page, 'Save').click();
  await button(page, 'Send a test').click();
  await sees(page, 'The test was delivered.');

  await page.goto('/actors/bot');
  await answer(page, 'Rotate');
  const token = await dialog(page).locator('.copyable code').innerText();
  await sees(page, 'Revoked');
  expect((await httpApi(system.url, token).get('/v1/me')).id).toBe('bot');
  await button(page, 'Done').click();

  await dialog(page).waitFor({ state: 'detached' });
  await page.keyboard.press('Control+k');
  await dialog(page).locator('input').fill('值班');
  await sees(dialog(page), 'IMP-2');
  await isAccessible(page);
  await page.keyboard.press('Enter');
  await page.waitForURL('/tickets/IMP-2');
});

it('signs a person out when they are disabled', async () => {
  await admin.page.goto('/actors/wang');
  await answer(admin.page, 'Disable');
  await field(wang.page, 'Your token').waitFor();
  expect(wang.errors.splice(0).filter((error) => !error.includes('status of 401'))).toEqual([]);
});
