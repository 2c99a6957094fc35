import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { saveSchedule, scriptedModel, startSystem, webhookChannel, type System } from '../support/index.ts';
import { launchChromium, linkFor, signIn } from './browser.ts';

// Forms that load something and save it back, in a browser whose zone is not the schedule's.

let system: System;
let browser: Browser;
let blog: Awaited<ReturnType<typeof webhookChannel>>;
let model: Awaited<ReturnType<typeof scriptedModel>>;
let page: Page, adminPage: Page;

const button = (name: string, on = page) => on.getByRole('button', { name, exact: true });
const field = (name: string, on = page) => on.getByLabel(name, { exact: true });
const read = async (path: string) => ({ ...(await system.admin.get(path)), updated_at: null, health: null });

async function save(on = page) {
  const [answer] = await Promise.all([
    on.waitForResponse((response) => response.request().method() !== 'GET' && !response.url().endsWith('/preview')),
    on.locator('[type=submit]').last().click(),
  ]);
  expect(answer.ok() || (await answer.text())).toBe(true);
}

beforeAll(async () => {
  [system, browser] = await Promise.all([startSystem(), launchChromium()]);
  const { admin } = system;
  await Promise.all([system.actor('wang', { roles: ['operator'] }), system.actor('li')]);
  [blog, model] = await Promise.all([
    webhookChannel(admin, 'blog', { config: { secret: 'a-shared-secret' }, confirm: { watch_s: 0 } }),
    scriptedModel(admin, 'writer', ['OK'], { api_key: 'a-key' }),
  ]);
  // Disabled, so nothing calls its address.
  const config = { url: 'https://team.hooks.example/T0k3n?key=abc', status_url: 'https://team.hooks.example/{key}' };
  await admin.ok('PUT', '/v1/channels/far', { kind: 'webhook', config, enabled: false });
  const abroad = { timezoneId: 'America/St_Johns' };
  ({ page } = await signIn(browser, await linkFor(admin, 'wang'), abroad));
  ({ page: adminPage } = await signIn(browser, await linkFor(admin, 'admin'), abroad));
});

afterAll(async () => {
  await browser?.close();
  await system?.stop();
  await Promise.all([blog?.close(), model?.close()]);
});

it.each([
  ['/channels/blog', '/v1/channels/blog'],
  ['/channels/far', '/v1/channels/far'],
  ['/models', '/v1/models/writer'],
])('saves %s unchanged for an operator, who sees only the site', async (path, stored) => {
  const before = await read(stored);
  await page.goto(path);
  await button('Edit').click();
  expect(await field('Address').inputValue()).toMatch(/^https?:\/\/[^/]+\/\[secret]$/);
  await save();
  expect(await read(stored)).toEqual(before);
});

it.each([
  ['once', { at: '2099-03-08T06:30:15.250Z', timezone: 'Asia/Shanghai', title: ' Two\nlines ', literal: true }],
  ['bounded', { starts_at: '2098-11-02T04:00:30Z', ends_at: '2199-01-01T00:00:00+08:00', cron: '0 9 * * *' }],
  ['chore', { channels: [], ticket: { executor: 'li', criteria: 'a\nb', labels: ['x, y'], due_in_s: 60 } }],
])('saves the schedule "%s" unchanged', async (id, settings) => {
  await saveSchedule(system.admin, id, { channels: ['blog'], ...settings });
  const before = await read(`/v1/schedules/${id}`);
  await page.goto(`/edit-schedule/${id}`);
  await save();
  expect(await read(`/v1/schedules/${id}`)).toEqual(before);
});

it('undoes nothing that was changed or deleted while a form was open', async () => {
  await page.goto('/channels/far');
  await button('Edit').click();
  await field('Address').waitFor();
  const { kind, config } = await system.admin.get('/v1/channels/far');
  await system.admin.ok('PUT', '/v1/channels/far', { kind, config, enabled: false, owner: 'li' });
  await button('Check and save').click();
  await page.getByText('It has changed since you opened it').waitFor();
  expect((await system.admin.get('/v1/channels/far')).owner).toBe('li');

  await saveSchedule(system.admin, 'gone', { channels: ['blog'] });
  await page.goto('/edit-schedule/gone');
  await field('Title').waitFor();
  await system.admin.ok('DELETE', '/v1/schedules/gone');
  await button('Check and save').click();
  await page.locator('.form-foot').getByRole('alert').waitFor();
  expect((await system.admin.send('GET', '/v1/schedules/gone')).status).toBe(404);
});

it.each([
  ['/actors/li', 'Edit'],
  ['/alert-routes', 'Edit the rules'],
])('saves %s while nobody else has changed it', async (path, opener) => {
  await adminPage.goto(path);
  await button(opener, adminPage).click();
  await save(adminPage);
});

it('keeps the days of a range over the weekend, and drops the extra days of a calendar with it', async () => {
  const timing = { cron: '0 9 * * 3,6-1', calendar: 'cn_workdays', include_dates: ['2099-01-03'] };
  await saveSchedule(system.admin, 'weekend', { channels: ['blog'], starts_at: '2099-01-01T00:00:00Z', ...timing });
  await page.goto('/edit-schedule/weekend');
  await field('Time of day').fill('10:00');
  expect(await field('Cron').inputValue()).toBe('0 10 * * 1,3,6,0');
  await page.getByText('Holidays and limits').click();
  await field('Only on').selectOption('');
  await save();
});

it('offers no owner that saving would ignore', async () => {
  await saveSchedule(system.admin, 'owned', { channels: ['blog'] });
  await page.goto('/edit-schedule/owned');
  await field('Owner').locator('[value=wang]').waitFor({ state: 'attached' });
  expect(await field('Owner').locator('option').allTextContents()).toEqual(['admin', 'li', 'wang']);
});

it('shows a digest saved as 9:00, and saves its route unchanged', async () => {
  const digest = { at: '9:00', timezone: 'Asia/Shanghai' };
  await system.admin.ok('PUT', '/v1/alert-routes/ops', { channel: 'blog', digest, match: { schedules: ['gone'] } });
  const [before] = (await system.admin.get('/v1/alert-routes')).items;
  await page.goto('/alert-routes');
  await button('Edit').click();
  expect(await field('Digest at').inputValue()).toBe('09:00');
  await save();
  expect((await system.admin.get('/v1/alert-routes')).items).toEqual([{ ...before, updated_at: expect.any(String) }]);
});

it('gives a new person nothing that was typed for an agent and then hidden', async () => {
  await adminPage.goto('/actors');
  await button('Invite or add', adminPage).click();
  await field('Id', adminPage).fill('chen');
  await field('Kind', adminPage).selectOption('agent');
  await field('Speaks for', adminPage).fill('li');
  await field('Kind', adminPage).selectOption('human');
  await save(adminPage);
  expect((await system.admin.get('/v1/actors')).items.find(({ id }) => id === 'chen').speaks_for).toEqual([]);
});

it('keeps a label with a comma whole when another is added', async () => {
  const labels = ['研发、测试', 'Smith, J.'];
  await system.admin.ok('POST', '/v1/tasks', { task_code: 'L', title: 'Labels', executor: 'li', labels });
  await adminPage.goto('/tickets/L');
  await button('Amend', adminPage).click();
  await field('Labels', adminPage).fill(`${labels.join(', ')}，new、研发`);
  await field('Reason', adminPage).fill('One more');
  await adminPage.locator('.dialog [type=submit]').click();
  await adminPage.getByText('amended it').waitFor();
  expect((await system.admin.ticket('L')).labels).toEqual([...labels, 'new', '研发']);
});

it('takes a double click as one, although the button has changed by its second half', async () => {
  await saveSchedule(system.admin, 'twice', { channels: ['blog'] });
  await page.goto('/schedules/twice');
  await button('Pause').click();
  await button('Resume').waitFor();
  const asked: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && asked.push(request.url()));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button('Backfill').click();
  await save();
  expect(asked).toEqual([expect.stringMatching(/backfill$/)]);
});

it.each(['a/b?c#d\\e+ %2F%单', '%2e%2e'])(
  'opens the ticket %s by its link, also with a final slash',
  async (task_code) => {
    const title = crypto.randomUUID();
    await system.admin.ok('POST', '/v1/tasks', { task_code, title, executor: 'li' });
    await page.goto('/tickets');
    await page.getByRole('link', { name: title }).click();
    await page.getByRole('heading', { name: title }).waitFor();
    await page.goto(`${page.url()}/`);
    await page.getByRole('heading', { name: title }).waitFor();
  },
);
