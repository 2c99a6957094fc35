// How soon each page of the console is usable on a large ledger. docs/performance.md gives the method.
import { parseArgs } from 'node:util';
import { startSystem } from '../support/system.ts';
import { timePages } from './console-pages.ts';
import { fillYear } from './fill-year.ts';

const { values: options } = parseArgs({
  options: {
    tickets: { type: 'string', default: '1000000' },
    runs: { type: 'string', default: '100000' },
    samples: { type: 'string', default: '5' },
  },
});

const system = await startSystem();
try {
  const sites = await fillYear(system, Number(options.tickets), Number(options.runs));
  console.log(await system.sql('select kind, count(*) from ledger.task group by kind'));
  await timePages(system.admin, Number(options.samples)).finally(sites.close);
} finally {
  await system.stop();
}
