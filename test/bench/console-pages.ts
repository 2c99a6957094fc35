import { loadavg } from 'node:os';
import { launchChromium, linkFor, signIn, usable } from '../browser/browser.ts';
import type { Api } from '../support/http.ts';

/** Loads each page afresh, as a reload does, and prints how long it took to show all of its data. */
export async function timePages(admin: Api, samples: number) {
  await admin.ok('PUT', '/v1/actors/lead', { kind: 'human', roles: ['admin'] });
  const run = (await admin.get('/v1/runs?status=FAILED&limit=1')).items[0].task_code;
  // prettier-ignore
  const paths = [
    '/', '/?period=month', '/tickets', '/tickets?view=open', '/tickets?q=周报', '/tickets?executor=bot-7', '/board', '/tickets/BULK-5',
    '/scorecards', '/audit', '/reviews', '/schedules', '/schedules/hourly', '/calendar', '/new-schedule', '/runs', '/runs?status=FAILED',
    '/runs?status=in_flight', `/runs/${run}`, '/channels', '/channels/site-3', '/knowledge', '/models', '/alerts', '/alert-routes',
    '/chat', '/dead-letters', '/actors', '/actors/bot-7', '/tickets?q=absent',
  ];
  const browser = await launchChromium();
  try {
    const { page, errors } = await signIn(browser, await linkFor(admin, 'lead'));
    for (const path of paths) {
      const times: number[] = [];
      for (let n = 0; n < samples; n++) {
        await page.goto(path, { waitUntil: 'commit' });
        times.push(await usable(page));
      }
      const median = times.sort((a, b) => a - b)[Math.floor(samples / 2)]!;
      console.log(`${path}: ${median.toFixed(0)} ms (load average ${loadavg()[0]!.toFixed(0)})`, ...errors.splice(0));
    }
  } finally {
    await browser.close();
  }
}
