import type { AlertKind } from '../alerts.ts';
import type { TicketStatus } from '../ticket-states.ts';

/** One thing in both languages. The console, the chat bot and alerts share these, so each has one name. */
export interface Phrase {
  readonly en: string;
  readonly zh: string;
}

export const TICKET_STATUS_PHRASES: Readonly<Record<TicketStatus, Phrase>> = {
  draft: { en: 'Draft', zh: '草稿' },
  dispatched: { en: 'Dispatched', zh: '已派单' },
  in_progress: { en: 'In progress', zh: '进行中' },
  submitted: { en: 'Submitted', zh: '已提交' },
  returned: { en: 'Returned', zh: '退回' },
  blocked: { en: 'Blocked', zh: '受阻' },
  accepted: { en: 'Accepted', zh: '已验收' },
  closed: { en: 'Closed', zh: '已关闭' },
  cancelled: { en: 'Cancelled', zh: '已取消' },
};

/** What to do is given here only in Chinese, since the services' own text gives it in English. */
export interface Trouble extends Phrase {
  readonly zhAdvice: string;
}

// prettier-ignore
export const ALERT_PHRASES: Readonly<Record<AlertKind, Trouble>> = {
  rate_low: { en: 'Effective rate is low', zh: '有效执行率过低', zhAdvice: '请在发布记录中查看失败和跳过的原因。' },
  run_failed: { en: 'Post failed', zh: '发布失败', zhAdvice: '请打开这条记录，查看原因以及是否可能已发出。' },
  run_skipped: { en: 'Post skipped', zh: '发布被跳过', zhAdvice: '没有发送任何内容。排除原因后可以重新发送。' },
  run_overdue: { en: 'Post overdue', zh: '发布逾期未完成', zhAdvice: '请打开这条记录，查看它在等什么。' },
  run_missed: { en: 'Post never started', zh: '到期未触发', zhAdvice: '请确认 scheduler 服务在运行，再打开计划补发。' },
  post_taken_down: { en: 'Post taken down', zh: '已发布内容被下架', zhAdvice: '再发类似内容之前，请先查看平台的通知。' },
  schedule_broken: { en: 'Schedule broken', zh: '定时计划异常', zhAdvice: '计划没能创建工单，请检查它的执行人和验收人。' },
  calendar_ending: { en: 'Holiday calendar ending', zh: '节假日数据即将到期', zhAdvice: '请升级 Countersign，或按国务院的通知在计划中填写放假和调休日期。' },
  channel_broken: { en: 'Channel broken', zh: '渠道异常', zhAdvice: '渠道没有通过检查，下一次发布会失败。请修好后重新检查。' },
  service_silent: { en: 'Service silent', zh: '服务无响应', zhAdvice: '请让运维查看它的日志，并重启服务。' },
  outbox_old: { en: 'Messages are stuck', zh: '消息积压', zhAdvice: '消息不会丢失。请让运维检查 NATS 及其磁盘空间。' },
  dead_letters: { en: 'Dead letters', zh: '存在死信', zhAdvice: '请在死信页查看原因，排除后重放，或者删除。' },
  feed_broken: { en: 'Feed broken', zh: '消息通道异常', zhAdvice: 'Kafka、Webhook 订阅或聊天机器人的连接出了问题，请检查对方是否可用。' },
  route_broken: { en: 'Alert route broken', zh: '告警通道异常', zhAdvice: '告警发不出去。请修好路由所用的渠道，再发送测试。' },
  monitor_unreachable: { en: 'Outside monitor unreachable', zh: '外部监控无法访问', zhAdvice: '请检查 COUNTERSIGN_HEARTBEAT_URL 是否正确、能否访问。' },
};
