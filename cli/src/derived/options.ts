import { InvalidArgumentError, Option } from 'commander';
import { newKey } from '@countersign/client';
import { bytesOf } from '../frame/read-file.ts';
import { duration, localZone, postTime, time, whole } from '../frame/values.ts';
import type { Schema } from './routes.built.ts';

/** One member of a query or body, with the options that set it. */
export interface Field {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
  /** Null is one of its values, which need not be the default. */
  readonly nullable: boolean;
  readonly parse: Reader[1];
  readonly options: readonly [Option, ...Option[]];
  /** Free text or a structure, and so possibly a secret. */
  readonly open: boolean;
}

/** What a required field is when nobody says. */
export const DEFAULTS: Readonly<Record<string, () => string>> = {
  key: newKey,
  receipt_id: newKey,
  timezone: localZone,
};

export function fieldsOf({ properties = {}, required = [] }: Schema = {}): Field[] {
  return Object.entries(properties).map(([name, schema]) => fieldOf(name, schema as Schema, required.includes(name)));
}

function fieldOf(name: string, outer: Schema, required: boolean): Field {
  const schema = withoutNull(outer);
  const flag = `--${name.replaceAll('_', '-')}`;
  const usual = ['string', 'number'].includes(typeof outer.default) && outer.default !== '';
  const note = required && !DEFAULTS[name] ? '(required)' : usual ? `(default: ${JSON.stringify(outer.default)})` : '';
  const [placeholder, parse] = readerOf(name, schema);
  const description = placeholder === 'file' ? 'A file.' : (outer.description ?? schema.description ?? '');
  const help = `${description} ${note}`.trim();
  const nullable = (outer.anyOf ?? [outer]).flatMap(({ type }) => type).includes('null');
  const field = { name, description, required, nullable, parse };
  if (schema.type === 'boolean') {
    const both = [new Option(flag, help), new Option(flag.replace('--', '--no-'))] as const;
    return { ...field, options: both, open: false };
  }
  const option = new Option(`${flag} <${placeholder}>`, help).argParser(parse);
  const choices = (schema.enum ?? (schema.items as Schema | undefined)?.enum)?.map(String);
  if (choices) option.argChoices = choices;
  return { ...field, options: [option], open: !choices && !isNumeric(schema) };
}

function withoutNull(schema: Schema): Schema {
  const type = Array.isArray(schema.type)
    ? (schema.type as Schema['type'][]).find((one) => one !== 'null')
    : schema.type;
  return schema.anyOf?.find((one) => one.type !== 'null') ?? { ...schema, type };
}

const isNumeric = ({ type }: Schema): boolean => type === 'integer' || type === 'number';

type Reader = [placeholder: string, parse: (text: string, before: unknown) => unknown];

function readerOf(name: string, schema: Schema): Reader {
  if (schema.type === 'integer') return name.endsWith('_s') ? ['duration', duration] : ['n', whole];
  if (schema.type === 'number') return ['n', json];
  if (schema.format === 'date-time') return ['time', name === 'at' ? postTime : time];
  if (schema.format === 'base64') return ['file', (file) => bytesOf(file).toString('base64')];
  if (schema.enum) return ['choice', (text) => choiceOf(schema, text)];
  if (schema.type === 'string') return ['text', (text) => text];
  const item = schema.items as Schema | undefined;
  if (schema.type !== 'array' || item?.type !== 'string') return ['json', json];
  const split = (text: string): string[] => text.split(/[,，]/).flatMap((part) => part.trim() || []);
  return ['a,b', (text, before) => [...((before ?? []) as string[]), ...split(text).map((one) => choiceOf(item, one))]];
}

/** In the case that the API wants. One that matches nothing is left for the server to explain. */
function choiceOf({ enum: choices = [] }: Schema, text: string): unknown {
  const folded = (word: unknown): string => String(word).toLowerCase().replaceAll('-', '_');
  return choices.find((choice) => folded(choice) === folded(text)) ?? text;
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Give a number or JSON.');
  }
}
