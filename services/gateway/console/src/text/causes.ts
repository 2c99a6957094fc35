import { t } from './language.ts';

const CAUSES: Readonly<Record<string, string>> = {
  confirmation_timeout: t('No proof came in time', '超时仍未取得发布证明'),
  no_reply: t('The platform did not reply', '平台没有响应'),
  platform_error: t('The platform had an error', '平台出错'),
  platform_busy: t('The platform was busy', '平台繁忙'),
  platform_refused: t('The platform refused it', '平台拒绝了请求'),
  platform_unreachable: t('The platform was unreachable', '连接不上平台'),
  unexpected_reply: t('An unexpected reply', '平台的响应不符合预期'),
  publish_failed: t('Publishing failed', '平台发布失败'),
  mass_send_failed: t('The mass send failed', '群发失败'),
  awaiting_attestation: t('A person has to confirm it', '等待人工确认'),
  rate_limited: t('Rate limited', '触发平台限流'),
  quota_exhausted: t('The quota is used up', '平台额度已用完'),
  credentials_invalid: t('Wrong credentials', '凭据无效'),
  webhook_invalid: t('The webhook is not valid', 'Webhook 地址无效'),
  signature_invalid: t('Wrong signature', '签名无效'),
  keyword_missing: t("The robot's keyword is missing", '缺少机器人关键词'),
  ip_not_allowed: t("This server's IP is not allowed", '本机 IP 不在白名单中'),
  permission_missing: t('A permission is missing', '缺少接口权限'),
  not_in_chat: t('The bot is not in the chat', '机器人不在群里'),
  recipient_invalid: t('Unknown recipient', '接收人无效'),
  cover_missing: t('The cover is missing', '缺少封面图'),
  channel_not_configured: t('The channel is not set up', '渠道未配置'),
  content_too_long: t('The post is too long', '内容过长'),
  content_rejected: t('The platform rejected the content', '内容未通过平台审核'),
  content_mismatch: t('The platform shows other content', '平台上的内容与发送的不一致'),
  content_empty: t('The post is empty', '内容为空'),
  content_banned_word: t('It holds a banned word', '包含违禁词'),
  content_placeholder: t('It holds a placeholder', '含有未填写的占位符'),
  post_taken_down: t('The post was taken down', '内容已被下架'),
  template_failed: t('The template failed', '模板渲染失败'),
  model_timeout: t('The model timed out', '模型超时'),
  model_unavailable: t('The model was unavailable', '模型不可用'),
  model_refused: t('The model refused the request', '模型拒绝了请求'),
  nothing_to_say: t('Nothing to say', '没有可发布的内容'),
  not_approved: t('Not approved', '未通过审稿'),
  review_cancelled: t('The review was cancelled', '审稿已取消'),
  too_late: t('Too late to send', '已错过发送时限'),
  overlap: t('The run before had not ended', '上一次发布尚未结束'),
  planned_skip: t('Skipped as planned', '按计划跳过'),
  backfilled: t('Replaced by a backfill', '已由补发替代'),
};

/** A `reason_code` in words. Channels may bring codes of their own, which show as they are. */
export function causeOf(code: string): string {
  return Object.hasOwn(CAUSES, code) ? (CAUSES[code] as string) : code;
}
