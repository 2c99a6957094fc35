import type { z } from 'zod';
import type { Client } from '@countersign/client';
import { name, type Operation } from '@countersign/contracts';
import { currentOf } from '../derived/current.ts';

export interface Saved {
  readonly created: boolean;
  /** Of a new actor or subscription; shown only now. */
  readonly token?: string;
  readonly secret?: string;
  readonly nats_url?: string;
  readonly unchecked?: readonly string[];
}

export interface Item {
  readonly id: string;
  readonly [field: string]: unknown;
}

/** One list of a manifest. */
export interface Section<Of extends Item = Item> {
  readonly kind: string;
  readonly item: z.ZodType<Of>;
  /** Items with a higher number are saved later. */
  order?(item: Of): number;
  save(client: Client, item: Of): Promise<Saved>;
  /** For a dry run: what is saved now, if anything, and the item in the same form. */
  compare(client: Client, item: Of): Promise<[before: object | undefined, after: object]>;
  /** Fields that keep their saved value when the item leaves them out. */
  readonly kept?: readonly string[];
  /** Fields whose new text is never printed. */
  readonly secret?: readonly string[];
}

export function section<Of extends Item>(definition: Section<Of>): Section {
  return definition;
}

/** A list whose items are each saved by one `PUT` on their id. */
export function putSection(kind: string, put: Operation, more: Partial<Section> = {}): Section {
  const body = (put.input as z.ZodObject<{ body: z.ZodObject }>).shape.body;
  return {
    kind,
    item: body.safeExtend({ id: name }) as z.ZodType as Section['item'],
    save: async (client, { id, ...settings }) => (await client.call(put, { params: { id }, body: settings })) as Saved,
    async compare(client, { id, ...settings }) {
      const saved = await currentOf(client, put, { id });
      return [saved && Object.fromEntries(Object.keys(body.shape).map((field) => [field, saved[field]])), settings];
    },
    ...more,
  };
}
