import type { TicketStatus } from '@countersign/contracts';
import type { Column, Values } from '@countersign/tables';

const STATES = {
  draft: ['草稿'],
  dispatched: ['已派单', '已派发', '待处理', '未开始', '待办', 'open', 'todo'],
  in_progress: ['进行中', '处理中', 'doing'],
  submitted: ['已提交', '待验收'],
  accepted: ['已验收', '已完成', 'done'],
  closed: ['已关闭'],
  blocked: ['受阻', '阻塞'],
  returned: ['退回', '已退回'],
  cancelled: ['已取消', 'canceled'],
} as const satisfies Record<TicketStatus, readonly string[]>;

export const IMPORTED = [
  {
    name: 'task_code',
    type: 'text',
    required: true,
    aliases: ['任务编号', '编号', '工单号', '工单编号', '任务单号', '任务编码', 'code'],
  },
  { name: 'title', type: 'text', required: true, aliases: ['标题', '任务标题', '任务名称', '名称', 'summary'] },
  { name: 'status', type: 'enum', values: STATES, aliases: ['状态', '任务状态', 'state'] },
  { name: 'executor', type: 'text', aliases: ['执行人', '执行者', '负责人', 'assignee'] },
  { name: 'pool', type: 'text', aliases: ['任务池'] },
  { name: 'acceptor', type: 'text', aliases: ['验收人', '验收者', 'reviewer'] },
  {
    name: 'due_at',
    type: 'time',
    dateOnly: 'end',
    aliases: ['截止时间', '截止日期', '到期时间', 'due', 'due date', 'deadline'],
  },
  { name: 'priority', type: 'text', aliases: ['优先级'] },
  { name: 'labels', type: 'list', aliases: ['标签', 'tags'] },
  { name: 'blocked_by', type: 'list', aliases: ['前置任务', '依赖', 'depends on'] },
  { name: 'description', type: 'text', aliases: ['描述', '任务描述', '说明'] },
  { name: 'criteria', type: 'text_or_list', aliases: ['验收标准', 'acceptance criteria'] },
] as const satisfies readonly Column[];

export type RowValues = Values<typeof IMPORTED>;

/** An import ignores the last four, which only the ledger sets. */
export const EXPORTED: readonly Column[] = [
  ...IMPORTED,
  { name: 'requester', type: 'text', aliases: ['发起人'] },
  { name: 'owner_id', type: 'text', aliases: ['当前处理人'] },
  { name: 'created_at', type: 'time', aliases: ['创建时间'] },
  { name: 'updated_at', type: 'time', aliases: ['更新时间'] },
];
