import { Refusal, type ScheduleVersion } from '@countersign/contracts';
import { TableError, type Column, type Values } from '@countersign/tables';

export const ROWS_MAX = 10_000;

export const COLUMNS = [
  { name: 'id', type: 'text', required: true, aliases: ['编号', 'post id', 'schedule'] },
  {
    name: 'at',
    type: 'time',
    required: true,
    // A day alone would mean a post at midnight.
    dateOnly: 'refuse',
    aliases: ['发布时间', '时间', '发送时间', '推送时间', 'time', 'publish at', 'publish time', 'scheduled at', 'date'],
  },
  { name: 'title', type: 'text', required: true, aliases: ['标题', '主题', 'headline', 'subject'] },
  { name: 'text', type: 'text', required: true, aliases: ['正文', '内容', '文案', 'body', 'content', 'copy'] },
  { name: 'channels', type: 'list', aliases: ['渠道', '发布渠道', 'channel'] },
  { name: 'owner', type: 'text', aliases: ['负责人'] },
  { name: 'enabled', type: 'boolean', aliases: ['启用', '是否启用'] },
] as const satisfies readonly Column[];

export type Entry = Values<typeof COLUMNS>;

/** A content calendar holds the schedules that post a fixed text once. */
export function isEntry({ at, literal, agent, ticket }: ScheduleVersion): boolean {
  return at !== undefined && literal === true && !agent && !ticket;
}

export async function refusingFileFaults<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    throw new Refusal(error.code === 'file_too_large' ? 413 : 400, error.code, error.message);
  }
}
