import type { ChannelKind } from '@countersign/contracts';
import type { ChannelAdapter } from './adapter.ts';
import { dingtalkRobot } from './dingtalk/robot.ts';
import { feishuApp } from './feishu/app.ts';
import { feishuRobot } from './feishu/robot.ts';
import { mcp } from './mcp/mcp.ts';
import { heldToReach } from './reach.ts';
import { slack } from './slack/slack.ts';
import { webhook } from './webhook/webhook.ts';
import { wechatOfficialAccount } from './wechat/official-account.ts';
import { wecomApp } from './wecom/app.ts';
import { wecomRobot } from './wecom/robot.ts';

export const ADAPTERS: Readonly<Record<ChannelKind, ChannelAdapter>> = {
  webhook: heldToReach(webhook),
  wechat_mp: heldToReach(wechatOfficialAccount),
  wecom_app: heldToReach(wecomApp),
  wecom_robot: heldToReach(wecomRobot),
  feishu_app: heldToReach(feishuApp),
  feishu_robot: heldToReach(feishuRobot),
  dingtalk_robot: heldToReach(dingtalkRobot),
  slack: heldToReach(slack),
  mcp: heldToReach(mcp),
};
