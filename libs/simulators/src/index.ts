export type { Delivery } from './core/callback.ts';
export { Clock } from './core/clock.ts';
export type { Ending, FaultHandle, FaultOptions, Faults, FaultTarget, Hold } from './core/faults.ts';
export type { Tokens } from './core/tokens.ts';
export type { Call, Post, Reply, Simulator, SimulatorOptions } from './core/types.ts';
export {
  type DingtalkRobotOptions,
  type DingtalkRobotSimulator,
  startDingtalkRobotSimulator,
} from './dingtalk/robot.ts';
export { type FeishuAppOptions, type FeishuAppSimulator, startFeishuAppSimulator } from './feishu/app.ts';
export { feishuError } from './feishu/errors.ts';
export type { FeishuMessage } from './feishu/messages.ts';
export { type FeishuRobotOptions, type FeishuRobotSimulator, startFeishuRobotSimulator } from './feishu/robot.ts';
export type { ModelAnswer } from './model/completion.ts';
export {
  modelError,
  modelFaults,
  type ModelOptions,
  type ModelRequest,
  type ModelScript,
  type ModelSimulator,
  type ModelStep,
  startModelSimulator,
} from './model/simulator.ts';
export { type SlackOptions, type SlackSimulator, startSlackSimulator } from './slack/simulator.ts';
export { startWebhookSimulator, type WebhookOptions, type WebhookSimulator } from './webhook/simulator.ts';
export { startWechatSimulator, type WechatOptions, type WechatSimulator } from './wechat/simulator.ts';
export { wechatError } from './wechat/wire.ts';
export { startWecomAppSimulator, type WecomAppOptions, type WecomAppSimulator } from './wecom/app.ts';
export { wecomError } from './wecom/errors.ts';
export { startWecomRobotSimulator, type WecomRobotOptions, type WecomRobotSimulator } from './wecom/robot.ts';
export {
  startWecomSmartRobotSimulator,
  type WecomSmartRobotOptions,
  type WecomSmartRobotSimulator,
} from './wecom/smart-robot.ts';
