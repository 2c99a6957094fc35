import { ALERT_PHRASES, TICKET_STATUS_PHRASES } from '@countersign/contracts';
import type { ChannelKind, Phrase, ProofGrade, Role, RunStatus, TicketAction } from '@countersign/contracts';
import { language, t } from './language.ts';

function inOurLanguage<Key extends string>(phrases: Readonly<Record<Key, Phrase>>): Record<Key, string> {
  const pairs = Object.entries<Phrase>(phrases).map(([key, phrase]) => [key, phrase[language]]);
  return Object.fromEntries(pairs) as Record<Key, string>;
}

export const TICKET_STATUSES = inOurLanguage(TICKET_STATUS_PHRASES);
export const ALERT_KIND_NAMES = inOurLanguage(ALERT_PHRASES);

export const ACTIONS: Record<TicketAction, { do: string; did: string }> = {
  dispatch: { do: t('Dispatch', '派单'), did: t('dispatched it', '派了单') },
  start: { do: t('Start', '开始'), did: t('started', '开始处理') },
  submit: { do: t('Submit', '提交'), did: t('submitted it', '提交了成果') },
  accept: { do: t('Accept', '验收通过'), did: t('accepted it', '验收通过') },
  return: { do: t('Return', '退回'), did: t('returned it', '退回了工单') },
  block: { do: t('Block', '标记受阻'), did: t('blocked it', '标记为受阻') },
  close: { do: t('Close ticket', '关闭工单'), did: t('closed it', '关闭了工单') },
  release: { do: t('Release', '放回'), did: t('released it', '放回了工单') },
  reassign: { do: t('Reassign', '改派'), did: t('reassigned it', '改派了工单') },
  amend: { do: t('Amend', '修改'), did: t('amended it', '修改了工单') },
  cancel: { do: t('Cancel ticket', '取消工单'), did: t('cancelled it', '取消了工单') },
};

export const RUN_STATUSES: Record<RunStatus, string> = {
  PENDING: t('Pending', '待发送'),
  RUNNING: t('Running', '执行中'),
  SUCCESS: t('Success', '成功'),
  FAILED: t('Failed', '失败'),
  SKIPPED: t('Skipped', '跳过'),
};

export const PROOFS: Record<ProofGrade, { name: string; means: string }> = {
  read_back: {
    name: t('Read back', '回读确认'),
    means: t('The platform shows our content.', '平台上能读到我们的内容。'),
  },
  acknowledged: {
    name: t('Acknowledged', '平台应答'),
    means: t('The platform said OK; the post was not read back.', '平台明确答复成功，但未回读内容。'),
  },
  attested: { name: t('Attested', '人工确认'), means: t('A named person looked.', '由具名的人查看后确认。') },
};

export const CHANNEL_KIND_NAMES: Record<ChannelKind, string> = {
  wechat_mp: t('WeChat Official Account', '微信公众号'),
  wecom_robot: t('WeCom group robot', '企业微信群机器人'),
  wecom_app: t('WeCom app', '企业微信应用'),
  feishu_robot: t('Feishu group robot', '飞书群机器人'),
  feishu_app: t('Feishu app', '飞书应用'),
  dingtalk_robot: t('DingTalk robot', '钉钉机器人'),
  slack: 'Slack',
  webhook: 'Webhook',
  mcp: t('MCP server', 'MCP 服务'),
};

export const ROLES: Record<Role, string> = {
  admin: t('Admin', '管理员'),
  coordinator: t('Coordinator', '协调人'),
  operator: t('Operator', '运营'),
};

/** Names that several pages share. */
export const WORDS = {
  title: t('Title', '标题'),
  status: t('Status', '状态'),
  id: t('Id', '标识'),
  reason: t('Reason', '原因'),
  schedule: t('Schedule', '定时计划'),
  channel: t('Channel', '渠道'),
  owner: t('Owner', '负责人'),
  requester: t('Requester', '发起人'),
  executor: t('Executor', '执行人'),
  acceptor: t('Acceptor', '验收人'),
  pool: t('Pool', '任务池'),
  due: t('Due', '截止时间'),
  updated: t('Updated', '更新时间'),
  time: t('Time', '时间'),
  timezone: t('Time zone', '时区'),
  save: t('Save', '保存'),
  saved: t('Saved.', '已保存。'),
  edit: t('Edit', '编辑'),
  delete: t('Delete', '删除'),
  actions: t('Actions', '操作'),
  advanced: t('Advanced', '高级设置'),
  idHint: t('Letters, digits and _ . @ -. It cannot change later.', '可用文字、数字和 _ . @ -，保存后不能修改。'),
  listHint: t('Separated by commas.', '用逗号分隔。'),
};

export const FILE_FORMATS = { xlsx: 'Excel', csv: 'CSV', jsonl: 'JSON Lines' };
