import { Argument, Option, type Command } from 'commander';
import type { Client } from '@countersign/client';
import type { Page } from '@countersign/contracts';
import { clientCommand, connect } from '../frame/connect.ts';
import { EXIT, UsageError } from '../frame/exit.ts';
import { repeated, whole } from '../frame/values.ts';
import { show, watchable, type WatchFlags } from '../frame/watch.ts';
import type { Route } from './routes.built.ts';
import { inputOf, type Input, type InputFlags, type Values } from './input.ts';
import { DEFAULTS } from './options.ts';
import { planOf, type Plan } from './plan.ts';
import { fieldOf, render } from './render.ts';

const PAGE_MAX = 1000;

interface Flags extends WatchFlags, InputFlags {
  readonly limit: number;
  readonly all?: boolean;
  readonly yes?: boolean;
  readonly output?: string;
  readonly field?: string;
}

/** A command from a contract: the path's parameters are its arguments, and the query and body its options. */
export function derive(command: Command, operation: Route, words: string): void {
  const plan = planOf(operation);
  const { method } = operation.http;
  for (const { name, description, parse } of plan.args) {
    command.addArgument(new Argument(`<${name}>`, description).argParser(parse));
  }
  for (const option of plan.offered.flatMap(({ options }) => options)) command.addOption(option);
  if (plan.body)
    command.option('--input <file>', 'the fields as YAML or JSON, with ${NAME} from the environment; - is stdin');
  if (plan.edits) {
    const unset = new Option('--unset <field>', 'clear a field; the others keep their values');
    command.addOption(unset.argParser(repeated).conflicts('input'));
  }
  if (plan.download) command.option('-o, --output <file>', 'save its bytes there');
  if (plan.isList) command.option('-L, --limit <n>', 'how many to list', whole, 50).option('--all', 'list every one');
  if (method === 'DELETE') command.option('-y, --yes', 'do not ask first on a terminal');
  if (method !== 'DELETE')
    command.addOption(new Option('--field <name>', 'print only this field; of a list, one a line').conflicts('json'));
  if (method === 'GET') watchable(command);
  const examples = (plan.examples ?? [synopsisOf(plan)]).map((example) => `${words} ${example}`.trim());
  clientCommand(command, ...examples).action(async () => {
    const flags = command.opts<Flags>();
    if (method === 'DELETE' && !flags.yes && process.stdin.isTTY) await confirm([words, ...command.args].join(' '));
    await run(plan, command.processedArgs, flags);
  });
}

function synopsisOf({ args, offered, operation }: Plan): string {
  const needed = offered.filter(({ name, required }) => required && !DEFAULTS[name]);
  const options = operation.sealed
    ? ['--input FILE']
    : needed.map(({ options: [{ long }], name }) => `${long} ${name.toUpperCase()}`);
  return [...args.map(({ name }) => name.toUpperCase()), ...options].join(' ');
}

async function run(plan: Plan, args: unknown[], flags: Flags): Promise<void> {
  const client = connect(flags);
  const input = await inputOf(plan, client, args, flags);
  let more = false;
  async function read(): Promise<unknown> {
    if (plan.isList) {
      const list = await readList(client, plan.operation, input, flags.all ? Infinity : flags.limit);
      more = list.next_cursor !== null;
      return list;
    }
    const answer = (await client.request(plan.operation, input)) as Values;
    if (plan.failed?.(answer)) process.exitCode = EXIT.failed;
    if (plan.download && flags.output) {
      const { saveFile } = await import('../frame/save-file.ts');
      await saveFile(flags.output, [Buffer.from(answer[plan.download] as string, 'base64')]);
    }
    return answer;
  }
  await show(flags, read, (answer) => {
    if (flags.field) return fieldOf(answer, flags.field);
    if (answer === null) return 'Done.';
    const hidden = [plan.download, (plan.isList || (answer as Values).next_cursor === null) && 'next_cursor'];
    return (plan.render?.(answer) ?? render(answer, plan.columns, hidden)) || 'Nothing found.';
  });
  if (more && !flags.json) console.error('There are more. Raise --limit, or add --all.');
}

async function readList(client: Client, list: Route, input: Input, limit: number): Promise<Page<unknown>> {
  const items: unknown[] = [];
  for (let cursor: string | undefined; ;) {
    const query = { ...input.query, cursor, limit: Math.min(limit - items.length, PAGE_MAX) };
    const page = (await client.request(list, { ...input, query })) as Page<unknown>;
    items.push(...page.items);
    if (!page.next_cursor || page.next_cursor === cursor || items.length >= limit) return { ...page, items };
    cursor = page.next_cursor;
  }
}

async function confirm(what: string): Promise<void> {
  const answer = await (await import('../frame/prompt.ts')).ask(`${what}: are you sure? [y/N] `);
  if (!/^y(es)?$/i.test(answer)) throw new UsageError('Nothing was changed.');
}
