import { sql, type Kysely } from 'kysely';
import { z } from 'zod';
import type { ModelUsage, Page, UsageQuery } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import type { ModelTables } from './tables.ts';

type Db = Kysely<ModelTables>;

export async function recordUsage(db: Db, usage: Omit<ModelUsage, 'day'>): Promise<void> {
  await db
    .insertInto('model_usage')
    .values({ day: today(), ...usage })
    .onConflict((conflict) =>
      conflict.columns(['day', 'model', 'schedule']).doUpdateSet({
        calls: sql`model_usage.calls + excluded.calls`,
        input_tokens: sql`model_usage.input_tokens + excluded.input_tokens`,
        output_tokens: sql`model_usage.output_tokens + excluded.output_tokens`,
      }),
    )
    .execute();
}

export async function tokensUsedToday(db: Db, model: string): Promise<number> {
  const { tokens } = await db
    .selectFrom('model_usage')
    .select(sql<number>`coalesce(sum(input_tokens + output_tokens), 0)::bigint`.as('tokens'))
    .where('day', '=', today())
    .where('model', '=', model)
    .executeTakeFirstOrThrow();
  return tokens;
}

export function usagePage(db: Db, { model, schedule, ...page }: UsageQuery): Promise<Page<ModelUsage>> {
  let query = db.selectFrom('model_usage').selectAll();
  if (model) query = query.where('model', '=', model);
  if (schedule) query = query.where('schedule', '=', schedule);
  const by = { day: z.string(), model: z.string(), schedule: z.string() };
  return selectPage(query, page, { by, direction: 'desc', view: (row) => row });
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}
