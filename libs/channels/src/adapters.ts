import type { ChannelKind } from '@countersign/contracts';
import type { ChannelAdapter } from './adapter.ts';
import { dingtalkRobot } from './dingtalk/robot.ts';
import { feishuApp } from './feishu/app.ts';
import { feishuRobot } from './feishu/robot.ts';
import { mcp } from './mcp/mcp.ts';
import { slack } from './slack/slack.ts';
import { webhook } from './webhook/webhook.ts';
import { wechatOfficialAccount } from './wechat/official-account.ts';
import { wecomApp } from './wecom/app.ts';
import { wecomRobot } from './wecom/robot.ts';

export const ADAPTERS: Readonly<Record<ChannelKind, ChannelAdapter>> = {
  webhook,
  wechat_mp: wechatOfficialAccount,
  wecom_app: wecomApp,
  wecom_robot: wecomRobot,
  feishu_app: feishuApp,
  feishu_robot: feishuRobot,
  dingtalk_robot: dingtalkRobot,
  slack,
  mcp,
};
