export { Clock } from './core/clock.ts';
export type { Ending, Faults } from './core/faults.ts';
export { encrypt as encryptCallback, signature as callbackSignature } from './core/tencent-crypto.ts';
export type { Call, Post, Reply, Simulator } from './core/types.ts';
export { startDingtalkRobotSimulator } from './dingtalk/robot.ts';
export { type FeishuAppOptions, type FeishuAppSimulator, startFeishuAppSimulator } from './feishu/app.ts';
export { feishuError } from './feishu/errors.ts';
export { startFeishuRobotSimulator } from './feishu/robot.ts';
export {
  modelError,
  modelFaults,
  type ModelOptions,
  type ModelScript,
  startModelSimulator,
} from './model/simulator.ts';
export { type SlackOptions, type SlackSimulator, startSlackSimulator } from './slack/simulator.ts';
export { startWebhookSimulator, type WebhookOptions, type WebhookSimulator } from './webhook/simulator.ts';
export { startWechatSimulator, type WechatOptions, type WechatSimulator } from './wechat/simulator.ts';
export { wechatError } from './wechat/wire.ts';
export { startWecomAppSimulator, type WecomAppOptions, type WecomAppSimulator } from './wecom/app.ts';
export { startWecomRobotSimulator } from './wecom/robot.ts';
export { startWecomSmartRobotSimulator } from './wecom/smart-robot.ts';
