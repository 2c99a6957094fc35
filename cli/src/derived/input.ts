import { newKey, type Client } from '@countersign/client';
import { UsageError } from '../frame/exit.ts';
import { currentOf } from './current.ts';
import { DEFAULTS, type Field } from './options.ts';
import type { Plan } from './plan.ts';

export type Values = Record<string, unknown>;

export interface InputFlags {
  readonly input?: string;
  readonly unset?: string[];
}

export interface Input {
  readonly params: Record<string, string>;
  readonly query: Values;
  readonly body?: unknown;
}

/** An option comes before the `--input` file, and with no file, before what is saved. */
export async function inputOf(plan: Plan, client: Client, args: unknown[], flags: InputFlags): Promise<Input> {
  const valueOf = (field: Field): unknown =>
    plan.offered.includes(field)
      ? Reflect.get(flags, field.options[0].attributeName())
      : args[plan.args.indexOf(field)];
  const given = (fields: readonly Field[]): Values =>
    Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]).filter(([, value]) => value !== undefined));
  const params = given(plan.params) as Input['params'];
  const query = completed(plan, plan.query, given(plan.query));
  if (!plan.body) return { params, query };

  const takesNull = (key: string): boolean =>
    plan.operation.body?.type === 'array' || plan.body?.find(({ name }) => name === key)?.nullable === true;
  const base =
    flags.input === undefined
      ? keptOf(plan.body, plan.edits && (await currentOf(client, plan.operation, params)), flags.unset)
      : await (await import('../yaml-file.ts')).readYamlFile(flags.input, takesNull);
  if (typeof base !== 'object' || base === null)
    throw new UsageError(`${flags.input} holds no fields. Check the file.`);
  if (Array.isArray(base)) return { params, query, body: base };
  const body = completed(plan, plan.body, { ...base, ...given(plan.body) });
  // With a key, the client can safely retry.
  for (const { name } of plan.body) if (name === 'comment_id') body[name] ??= newKey();
  if (params.task_code && plan.body.some(({ name }) => name === 'expected_seq')) {
    body.expected_seq ??= (await client.ticket(params.task_code)).seq;
  }
  return { params, query, body };
}

function keptOf(fields: readonly Field[], saved: Values | undefined, unset: readonly string[] = []): Values {
  const dropped = unset.map((name) => name.replaceAll('-', '_'));
  const names = fields.map(({ name }) => name);
  const unknown = dropped.find((name) => !names.includes(name));
  if (unknown) throw new UsageError(`There is no field ${unknown}. There are: ${names.join(', ')}.`);
  return Object.fromEntries(
    fields.flatMap(({ name, nullable }) => {
      const value = dropped.includes(name) ? null : saved?.[name];
      return value === undefined || (value === null && !nullable) ? [] : [[name, value]];
    }),
  );
}

function completed({ offered }: Plan, fields: readonly Field[], values: Values): Values {
  const missing = fields.filter(({ name, required }) => required && values[name] === undefined);
  const wanted = missing
    .filter(({ name }) => !DEFAULTS[name])
    .map((field) => (offered.includes(field) ? field.options[0].long : `${field.name} (in a file, with --input)`));
  if (wanted.length > 0) throw new UsageError(`Give ${wanted.join(', ')}. Add --help for usage.`);
  return { ...values, ...Object.fromEntries(missing.map(({ name }) => [name, DEFAULTS[name]?.()])) };
}
