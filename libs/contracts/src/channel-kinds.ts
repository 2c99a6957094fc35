export const CHANNEL_KINDS = [
  'webhook',
  'wechat_mp',
  'wecom_app',
  'wecom_robot',
  'feishu_app',
  'feishu_robot',
  'dingtalk_robot',
  'slack',
  'mcp',
] as const;

export type ChannelKind = (typeof CHANNEL_KINDS)[number];
