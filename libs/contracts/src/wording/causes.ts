import type { Trouble } from './names.ts';

const LOOK_FIRST = '内容可能已经发出，请先到平台上查看。';
/** For causes that a channel's check can have too. */
const IF_SENDING = `如果是在发送时，${LOOK_FIRST}`;
const REWORK = '请修改计划的正文或写作要求，并先试运行。';

/** No advice says to send again, since a run with any cause may be live from an earlier part or attempt. */
// prettier-ignore
const CAUSES: Readonly<Record<string, readonly [en: string, zh: string, zhAdvice: string]>> = {
  // Proof
  confirmation_timeout: ['No proof came in time', '超时仍未取得发布证明', LOOK_FIRST],
  no_reply: ['The platform did not reply', '平台没有响应', IF_SENDING],
  post_not_found: ['The platform does not show it', '平台上查不到这条内容', LOOK_FIRST],
  proof_too_weak: ['The proof is too weak', '证明不足', '请给应用开通读取权限，或改正渠道的状态查询，或让渠道接受“平台应答”作为证明。'],
  proof_mismatch: ['The channel gives another proof', '渠道的证明等级不符', '请把“最高证明等级”改成对方实际能给出的等级。'],
  awaiting_attestation: ['A person has to confirm it', '等待人工确认', '请到公众号草稿箱发布，再点“已收到”。'],
  draft_saved: ['Saved as a draft', '已存为草稿', '粉丝看不到这篇测试。请到草稿箱查看，然后删除。'],
  awaiting_callback: ["The platform's callback has not come", '还没有收到平台的回调', '请检查公众号服务器配置中的回调地址。'],
  content_mismatch: ['The platform shows other content', '平台上的内容与发送的不一致', '请到平台上对照原文，它可能被修改或截断了。'],
  duplicate_found: ['The platform has it twice', '平台上有重复的内容', '请到平台上删除多余的一份，再点“已收到”。'],
  post_taken_down: ['The post was taken down', '内容已被下架', '请先查看平台的通知，弄清下架的原因。'],
  article_unknown: ['WeChat does not know the article', '微信找不到这篇文章', '请到公众号的发表记录中查看。'],
  media_unknown: ['The draft or its cover is gone', '草稿或封面已不存在', '请先到公众号后台查看。'],

  // The platform
  platform_error: ['The platform had an error', '平台出错', IF_SENDING],
  platform_busy: ['The platform was busy', '平台繁忙', '如果一直这样，请查看平台的服务状态。'],
  platform_refused: ['The platform refused it', '平台拒绝了请求', '请按平台返回的错误码查阅它的文档。'],
  platform_unreachable: ['The platform was unreachable', '连接不上平台', '请检查渠道的地址，以及服务器能否访问它。'],
  unexpected_reply: ['An unexpected reply', '平台的响应不符合预期', '请确认地址无误，且没有被代理拦截。'],
  publish_failed: ['Publishing failed', '平台发布失败', '请到平台后台查看原因。'],
  mass_send_failed: ['The mass send failed', '群发失败', '请到公众号后台查看这次群发。'],
  nobody_reached: ['The mass send reached nobody', '群发没有送达任何人', '请确认账号或标签下有粉丝，且他们本月还能接收群发。'],
  rate_limited: ['Rate limited', '触发平台限流', '如果经常发生，请检查是否还有别的程序在用这个机器人或应用。'],
  quota_exhausted: ['The quota is used up', '平台额度已用完', '请到平台上提高额度，或等额度恢复。'],
  awaiting_admin: ["The account's admin has to approve", '等待公众号管理员确认', '请管理员在微信里同意这次请求。'],
  console_only: ['It can only be published by hand', '只能在公众号后台发布', '请到后台打开草稿，保存并发布，再点“已收到”。'],
  content_rejected: ['The platform rejected the content', '内容未通过平台审核', '请修改平台不接受的文字或链接。'],

  // The channel's settings
  channel_not_configured: ['The channel is not set up', '渠道未配置', '请创建或启用这个渠道，或把它从计划中去掉。'],
  channel_invalid: ["The channel's settings are wrong", '渠道的设置有误', '请编辑渠道并重新保存。'],
  address_not_public: ['The address is not public', '地址不是公网地址', '内网地址须由管理员来保存。'],
  credentials_invalid: ['Wrong credentials', '凭据无效', '请从平台重新复制 ID 和密钥，再保存。'],
  token_rejected: ['The platform refused its own token', '平台不接受访问令牌', '请确认应用已启用，且密钥没有被重置。'],
  webhook_invalid: ['The webhook is not valid', 'Webhook 地址无效', '请确认机器人还在群里并已启用，再重新复制它的地址。'],
  signature_invalid: ['Wrong signature', '签名无效', '请核对密钥是否与平台上的一致，并检查服务器的时间。'],
  keyword_missing: ["The robot's keyword is missing", '缺少机器人关键词', '请在渠道中填写机器人安全设置里的一个关键词。'],
  robot_guard_refused: ["The robot's security settings refused it", '未通过机器人的安全设置', '请对照机器人的安全设置，核对密钥、关键词和 IP。'],
  ip_not_allowed: ["This server's IP is not allowed", '本机 IP 不在白名单中', '请把服务器的公网 IP 加入平台的 IP 白名单。'],
  app_disabled: ['The app is disabled', '应用未启用', '请到平台的管理后台启用应用及其机器人。'],
  permission_missing: ['A permission is missing', '缺少接口权限', '请到平台上开通权限。未认证的公众号可以改用“草稿”方式。'],
  not_in_chat: ['The bot is not in the chat', '机器人不在群里', '请把机器人加入群。'],
  chat_unavailable: ['The chat is unavailable', '群不可用', '请核对群 ID，并确认群没有解散或归档。'],
  posting_restricted: ['Posting is restricted', '发布受到限制', '请让群主允许机器人发言，或到公众号后台处理限制。'],
  recipient_invalid: ['Unknown recipient', '接收人无效', '请核对接收人，并确认他们在应用的可见范围内。'],
  command_not_allowed: ['The MCP command is not allowed', '不允许运行这个 MCP 命令', '请让运维把它写进 COUNTERSIGN_MCP_SERVERS 指定的文件。'],
  command_failed: ['The MCP command failed', 'MCP 命令运行失败', '请在服务器上手动运行它，查看报错。'],
  tool_missing: ['The MCP server lacks the tool', 'MCP 服务没有这个工具', '请核对工具的名称和参数。'],
  tool_failed: ['The MCP tool failed', 'MCP 工具报错', '请按它的报错处理。如果是发布工具，请先到平台上查看。'],

  // Images
  cover_missing: ['The cover is missing', '缺少封面图', '请上传图片，并设为计划或渠道的封面。'],
  image_invalid: ['The image cannot be used', '图片无法使用', '请使用不超过 10 MB 的 PNG、JPEG、GIF 或 BMP 图片。'],
  image_missing: ['An image is missing', '找不到图片', '请上传图片，或改正它的地址。'],
  image_not_found: ['An image is not uploaded', '图片不存在或已被删除', '请重新上传图片。'],
  image_unreachable: ['An image could not be fetched', '图片下载失败', '请检查图片的地址，或改为上传图片。'],
  image_host_not_allowed: ["An image's host is not allowed", '不允许从这个地址下载图片', '请改为上传图片。'],

  // Writing, and the gate
  template_failed: ['The template failed', '模板渲染失败', '请改正计划中的标题或正文，并先试运行。'],
  content_empty: ['The post is empty', '内容为空', REWORK],
  content_too_long: ['The post is too long', '内容过长', '请缩短内容。'],
  content_cut_off: ['The post stops before its end', '内容没有写完', '请让模型写得短一些，或提高 reply_tokens_max。'],
  content_filtered: ["The model's provider filtered it", '被模型服务商拦截', REWORK],
  content_banned_word: ['It holds a banned word', '包含违禁词', '请换一种说法，或调整计划的违禁词。'],
  content_placeholder: ['It holds a placeholder', '含有未填写的占位符', '请填写或删去占位符。'],
  content_reasoning: ["It holds a model's reasoning", '夹带了模型的思考过程', REWORK],
  content_error_text: ['It reads as an error message', '内容像是报错信息', REWORK],
  content_no_sources: ['It rests on no source', '内容没有来源', '请为计划选择知识库或工具，并确认能检索到资料。'],
  content_unknown_link: ['It holds an unknown link', '含有来历不明的链接', '链接必须出自写作要求或参考来源。'],
  content_repeat: ['It repeats a recent post', '与近期的内容重复', '请补充新的资料，或修改写作要求。'],
  nothing_to_say: ['Nothing to say', '没有可发布的内容', '如果不该如此，请检查知识库和写作要求。'],
  collection_not_found: ['A collection is missing', '知识库不存在', '请上传文档来创建它，或把它从计划中去掉。'],
  model_not_configured: ['The model is not set up', '模型未配置', '请添加这个模型，或改用别的模型。'],
  model_timeout: ['The model timed out', '模型超时', '请检查模型服务，或提高 agent.timeout_s。'],
  model_unavailable: ['The model was unavailable', '模型不可用', '请检查模型的地址，以及服务器能否访问它。'],
  model_rate_limited: ['The model was rate limited', '触发模型限流', '请检查模型账号的额度。'],
  model_refused: ['The model refused the request', '模型拒绝了请求', '请检查 API 密钥、模型名称和账户余额。'],
  model_reply_malformed: ["The model's reply was unreadable", '模型的响应无法解析', '请检查模型的地址，它通常以 /v1 结尾。'],
  model_cap_reached: ["The model's daily cap is reached", '已达模型的每日上限', '请提高模型的每日 Token 上限，或等到明天。'],
  agent_token_limit: ['The writer ran out of tokens', '写作用完了 Token', '请提高 agent.tokens_max，或减少参考段落。'],
  agent_step_limit: ['The writer ran out of steps', '写作步数已达上限', '请提高 agent.steps_max，或缩小写作要求的范围。'],
  tool_unavailable: ["The writer's tool was unavailable", '写作工具不可用', '请检查 MCP 服务的地址和 Token。'],
  tool_not_allowed: ["The writer's tool is not allowed", '不允许使用这个写作工具', '模型只能使用已保存的 MCP 服务中只读的工具。'],

  // Review, and timing
  not_approved: ['Not approved', '未通过审稿', '截止前没有人审稿通过。'],
  approval_void: ['The approval does not count', '审稿结果无效', '必须由人来审稿，且审稿工单不能被改动。'],
  review_failed: ['No review could be opened', '无法发起审稿', '请检查计划的审稿人。'],
  review_cancelled: ['The review was cancelled', '审稿已取消', '这条内容不会发出。'],
  too_late: ['Too late to send', '已错过发送时限', '如果仍然需要，可以打开计划补发。'],
  overlap: ['The run before had not ended', '上一次发布尚未结束', '请先处理上一次发布。'],
  paused: ['Sending was paused', '发送已暂停', '到发送时限时仍未恢复发送。'],
  owner_disabled: ["The schedule's owner is disabled", '计划的负责人已停用', '请更换负责人，再补发。'],
  planned_skip: ['Skipped as planned', '按计划跳过', '无需处理。'],
  already_retried: ['It had been sent again already', '此前已重新发送', '无需处理。'],
  cancelled: ['Cancelled', '已取消', '无需处理。'],
  internal_error: ['A fault in Countersign', '系统内部出错', '请让运维查看日志和死信。'],
};

/** A `reason_code` in words. Undefined for a code that a channel has brought itself. */
export function describeCause(code: string | null | undefined): Trouble | undefined {
  const row = code && Object.hasOwn(CAUSES, code) ? CAUSES[code] : undefined;
  return row && { en: row[0], zh: row[1], zhAdvice: row[2] };
}

export function causeInChinese(code: string | null | undefined): string | undefined {
  const cause = describeCause(code);
  return cause && `${cause.zh}。${cause.zhAdvice}`;
}
