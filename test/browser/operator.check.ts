import { readFile } from 'node:fs/promises';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startFeishuRobotSimulator } from '@countersign/simulators';
import { PIXEL, saveSchedule, startSystem, trigger, until, webhookChannel, type System } from '../support/index.ts';
import { launchChromium, linkFor, seriousFindings, signIn } from './browser.ts';

// A content operator's work with files and schedules, in Chinese.

let system: System;
let browser: Browser;
let blog: Awaited<ReturnType<typeof webhookChannel>>;
let page: Page;
let errors: string[];

const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
const field = (name: string) => page.getByLabel(name, { exact: true });
const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
const send = () => page.locator('.dialog [type=submit]').click();
const choose = (files: Record<string, string | Buffer>) =>
  page
    .locator('.dialog [type=file]')
    .setInputFiles(Object.entries(files).map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) })));

async function downloaded(click: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFile(await download.path());
}

async function check(path: string, file: Buffer | string) {
  await page.goto(path);
  await press('导入');
  await choose({ file });
  await send();
}

beforeAll(async () => {
  [system, browser] = await Promise.all([startSystem(), launchChromium()]);
  await Promise.all([system.actor('wang', { roles: ['admin'] }), system.actor('li')]);
  blog = await webhookChannel(system.admin, 'blog');
  ({ page, errors } = await signIn(browser, await linkFor(system.admin, 'wang'), { locale: 'zh-CN' }));
});

afterEach(async () => {
  expect(await seriousFindings(page)).toEqual([]);
  expect(errors.splice(0).filter((error) => !error.includes('status of 400'))).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await system?.stop();
  await blog?.close();
});

it.each([
  ['/schedules', send, '未变 1 条'],
  ['/tickets', () => page.getByRole('link', { name: 'Excel' }).click(), '已存在 1 张'],
])('imports the example of %s, and finds nothing new in its export', async (path, exportIt, unchanged) => {
  await page.goto(path);
  await press('导入');
  await check(path, await downloaded(() => press('下载示例文件')));
  await press('导入 1 条');
  await press('完成');
  await page.reload();
  await sees(/春茶上市|整理周报/);
  await press('导出');
  await check(path, await downloaded(exportIt));
  await sees(unchanged);
});

it("explains a calendar's wrong rows", async () => {
  await check(
    '/schedules',
    '编号,时间,标题,正文,渠道\na,下周一,甲,乙,blog\nb,2099/3/2 9:00,,乙,blog\nc,2020/3/2 9:00,甲,乙,blog\nd,2099/3/2 9:00,甲,乙,公众号\n',
  );
  await sees('"下周一" 不是有效的时间');
  await sees('title: 不能为空');
  await sees('这个时间已经过去');
  await sees('没有标识为 "公众号" 的渠道');
});

it('uploads the good images among bad ones', async () => {
  await page.goto('/images');
  await press('上传图片');
  await choose({ 'bad.png': 'RIFF', 'good.png': PIXEL });
  await send();
  await page.getByRole('row', { name: /bad.png 未添加 图片无法使用/ }).waitFor();
  await page.getByRole('row', { name: 'good.png 已添加' }).waitFor();
});

it('writes a schedule with neither a cron nor a hash typed', async () => {
  await page.goto('/new-schedule?channel=blog');
  await field('标识').fill('每日 早报');
  await field('几点').fill('08:30');
  await field('周五').uncheck();
  await field('周日').check();
  await field('标题').fill('早报');
  await field('正文').fill('早上好');
  await press('插入图片');
  await field('图片').selectOption({ label: 'good.png' });
  await send();
  await expect.poll(() => field('正文').inputValue()).toMatch(/^早上好\n\n!\[]\(image:\w{64}\)\n$/);
  expect(await field('Cron').inputValue()).toBe('30 8 * * 1,2,3,4,0');
  await press('检查并保存');
  await sees(/^只能用文字、数字/);
  await field('标识').and(page.locator(':focus')).waitFor();
  await field('标识').fill('早报');
  await press('检查并保存');
  await sees('还没有执行过');
  expect(await system.admin.get('/v1/schedules/早报')).toMatchObject({ cron: '30 8 * * 1,2,3,4,0' });
});

it('says at which field, or why, a channel is refused', async () => {
  const robot = await startFeishuRobotSimulator({ secret: 'right' });
  onTestFinished(() => robot.close());
  await page.goto('/new-channel?kind=feishu_robot');
  await field('标识').fill('群');
  await field('地址').fill('abc');
  await press('检查并保存');
  await sees(/^须是以 http/);
  await field('地址').fill(robot.url);
  await press('检查并保存');
  await sees('签名无效。请核对密钥');
});

it('names in Chinese what is wrong with a schedule', async () => {
  await saveSchedule(system.admin, 'strict', { channels: ['blog'], gate: { banned_words: ['最低价'] } });
  await page.goto('/edit-schedule/strict');
  for (const [text, said] of [
    ['{{ 日期 }}', /^第 1 行的变量“日期”不存在。可用的变量：.*date/],
    ['{{ date', /^第 1 行的 "{{ date" 没有闭合/],
    ['全网最低价', '用到的违禁词："最低价"。'],
  ] as const) {
    await field('正文').fill(text);
    await press('检查并保存');
    await sees(said);
  }
  const gone = await webhookChannel(system.admin, 'gone');
  await saveSchedule(system.admin, 'gone');
  await gone.close();
  await system.admin.send('POST', '/v1/channels/gone/check');
  await page.goto('/channels/gone');
  await sees(/^连接不上 127.*请核对地址和密钥/);
  await page.goto('/alerts');
  await sees(/^渠道 "gone" 没有通过检查。.*以下发布将会失败：gone/);
});

it('leads from a returned post to its edit, and gives a post up', async () => {
  const reviewer = await system.actor('chen');
  await saveSchedule(system.admin, 'weekly', {
    channels: ['blog'],
    title: '周刊',
    owner: 'wang',
    review: { reviewers: ['chen'] },
  });
  await trigger(system.admin, 'weekly');
  const waiting = () => until(async () => (await reviewer.get('/v1/reviews')).items[0]?.task_code);
  const first = await waiting();
  await until(async () => (await reviewer.send('GET', `/v1/tasks/${encodeURIComponent(first)}`)).status === 200);
  await reviewer.act(first, 'return', { reason: '价格不对' });
  await page.goto('/');
  await page.getByRole('link', { name: '周刊' }).click();
  await sees('价格不对');
  await press('编辑');
  await field('正文').fill('改好了');
  await send();
  await sees('与第 1 稿的差异');
  await press('不发了');
  await field('原因').fill('过时了');
  await send();
  await sees('已取消');
  await page.goto('/runs?schedule=weekly');
  await sees('审稿已取消');
});

it('replays a dead letter, and drops it when it returns', async () => {
  await system.actor('erp', { kind: 'system' });
  system.nats.publish('countersign.in.erp', '不是 JSON');
  const letter = () => system.admin.get('/v1/dead-letters').then(({ items }) => items[0]?.id);
  const first = await until(letter);
  await page.goto('/dead-letters');
  await press('重放');
  const second = await until(async () => ((await letter()) ?? first) !== first && letter());
  await page.reload();
  await press(`删除 ${second}`);
  await send();
  await sees('没有死信');
});
