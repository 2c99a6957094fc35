import { Refusal } from '@countersign/contracts';
import { language } from './language.ts';

const IN_CHINESE: Readonly<Record<string, string>> = {
  unauthenticated: '令牌无效，请向管理员索取新的令牌。',
  link_ended: '这个链接已经用过或已过期，请向管理员索取新的链接。',
  actor_disabled: '该成员已被停用，请联系管理员。',
  not_a_person: '只有人可以登录控制台。',
  role_required: '你没有执行此操作所需的角色。',
  scope_required: '当前令牌的权限范围不足。',
  unreachable: '连接不上服务器，请检查网络和服务是否在运行。',
  timeout: '服务器没有及时响应，请稍后重试。',
  invalid_request: '填写的内容有误。',
  invalid_command: '填写的内容有误。',
  evidence_required: '提交时必须附上证据。',
  reason_required: '请填写原因。',
  executor_required: '请指定执行人或任务池。',
  unknown_actor: '找不到这个成员。',
  executor_is_acceptor: '执行人不能同时是验收人。',
  not_independent: '做过这张工单的人不能验收它。',
  not_your_move: '现在还没有轮到你。',
  stale_seq: '工单在你操作之前已有变化，请先查看最新状态。',
  wrong_state: '工单当前的状态不允许此操作。',
  waiting_on_others: '它依赖的工单还没有通过验收。',
  dependency_cycle: '这样会形成循环依赖。',
  task_not_found: '找不到这张工单。',
  actor_exists: '这个标识已被其他成员使用。',
  channel_invalid: '渠道没有通过检查，未保存。',
  channel_not_configured: '所选渠道不存在、已停用或未通过检查。',
  template_invalid: '模板有误。',
  model_invalid: '模型没有通过检查，未保存。',
  too_large: '文件或内容太大。',
};

/** The services write English. In Chinese, the gist comes first, and their words follow with the particulars. */
export function explain(error: Error): string {
  const gist = language === 'zh' && error instanceof Refusal ? IN_CHINESE[error.code] : undefined;
  return gist ? `${gist}\n${error.message}` : error.message;
}
