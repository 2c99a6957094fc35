import type { CommandRefusalCode } from '../commands.ts';
import { causeInChinese } from './causes.ts';

const OF_COMMANDS: Readonly<Record<CommandRefusalCode, string>> = {
  invalid_command: '填写的内容有误。',
  evidence_required: '提交时必须附上证据。',
  reason_required: '请写明原因。',
  executor_required: '请指定执行人或任务池。',
  unknown_actor: '找不到这个成员。',
  executor_is_acceptor: '执行人不能同时是验收人。',
  unknown_blocker: '找不到它依赖的工单。',
  unknown_upload: '作为证据的文件还没有上传。',
  task_not_found: '找不到这张工单。',
  waiting_on_others: '它依赖的工单还没有验收，暂时不能开始。',
  dependency_cycle: '这样会形成循环依赖。',
  wrong_state: '当前的状态不允许这一步。',
  stale_seq: '工单在你操作之前已有变化，请先查看最新状态。',
  receipt_conflict: '这个回执编号已用于另一次操作。',
  not_your_move: '这一步不该由你来做。',
  not_independent: '做过或改过它的人不能验收它，验收人也不能执行它。',
  cannot_speak_for: '你不能代表这个成员操作。',
  scope_required: '当前令牌的权限范围不足。',
  unknown_source: '消息的来源不是已登记的上游系统。',
  internal_error: '系统内部出错，请让运维查看日志。',
};

const UNREADABLE = '无法读取这个文件，请确认格式后重新保存。';
const TOO_LARGE = '文件或内容太大。';

/** Those that a person can meet in the console or in a chat. */
const REFUSALS: Readonly<Record<string, string>> = {
  ...OF_COMMANDS,
  unauthenticated: '令牌无效，请向管理员索取新的令牌。',
  link_ended: '这个链接已经用过或已过期，请向管理员索取新的链接。',
  session_ended: '登录已失效，请重新登录。',
  token_ended: '这个令牌已过期、被吊销或被轮换。',
  token_from_environment: '这个令牌来自环境变量，须修改 COUNTERSIGN_ADMIN_TOKEN 后重启。',
  actor_disabled: '该成员已被停用，请联系管理员。',
  actor_exists: '这个标识已被其他成员使用。',
  actor_needed: '不能停用你自己或内置的管理员。',
  kind_fixed: '成员的类型不能修改。',
  not_a_person: '只有人可以登录控制台。',
  role_required: '你没有执行此操作所需的角色，请联系管理员。',
  person_required: '内容可能已经发出，只能由人来决定是否重发。',
  may_be_live: '内容可能已经发出，请先到平台上查看。',
  broker_not_ours: '消息队列不由 Countersign 管理，请到它自己的设置中修改。',
  unreachable: '连接不上服务器，请检查网络和服务是否在运行。',
  timeout: '服务器没有及时响应，请稍后重试。',
  overloaded: '服务器正忙，请稍后重试。',
  unavailable: '有服务暂时没有响应，请稍后重试。',
  invalid_request: '填写的内容有误。',
  task_differs: '这个编号已被另一张工单使用。',
  channel_invalid: '渠道没有通过检查，未保存。',
  channel_not_configured: '所选渠道不存在、已停用或未通过检查。',
  template_invalid: '标题或正文的模板有误。',
  cron_invalid: 'Cron 表达式有误。请依次写分、时、日、月、周，如 30 8 * * 1-5。',
  dialect_ambiguous: '这个 Cron 在 Unix 和 Quartz 语法下含义不同，请指定 Cron 语法。',
  timing_invalid: '时间设置有误，或者以后不会再有到期的时候。',
  timezone_invalid: '时区有误，请填写 Asia/Shanghai 这样的名称。',
  slot_fired: '这个时段已经过去，可以改用“立即执行”。',
  backfill_too_large: '这段时间内的时段太多，请缩小范围。',
  run_missed: '这个时段没有触发，请打开计划补发。',
  stale_revision: '已有更新的一稿，请在那一稿上修改。',
  content_gone: '这条记录的内容已不再保留。',
  window_too_wide: '时间范围太大，请缩小。',
  model_invalid: '模型没有通过检查，未保存。',
  model_in_use: '有知识库在用这个向量模型，请先为它换一个。',
  tool_server_invalid: 'MCP 服务没有通过检查，未保存。',
  collection_full: '知识库已满，请删除一些文档，或另建一个。',
  chat_bot_invalid: '机器人没有通过检查，未保存。',
  too_many_chat_bots: '机器人的数量已达上限。',
  too_large: TOO_LARGE,
  file_too_large: TOO_LARGE,
  export_too_large: '要导出的内容太多，请缩小范围。',
  empty_file: '文件是空的。',
  file_empty: '表头下面没有任何数据。',
  file_damaged: '文件已损坏。',
  file_unreadable: UNREADABLE,
  unreadable_file: UNREADABLE,
  header_invalid: '表头缺少必需的列，或有重复的列。请对照示例文件。',
  option_invalid: '时区或工作表的名称有误。',
};

/** The gist of a refusal. Its message, which is English, has the particulars. */
export function refusalInChinese(code: string): string | undefined {
  if (Object.hasOwn(REFUSALS, code)) return REFUSALS[code];
  return causeInChinese(code) ?? (code.endsWith('_not_found') ? '找不到它，可能已被删除。' : undefined);
}
