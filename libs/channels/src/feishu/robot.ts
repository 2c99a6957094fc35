import type { ChannelAdapter } from '../adapter.ts';
import { sendOutcome } from '../common/answer.ts';
import { RobotConfig } from '../common/config.ts';
import { findingFromReply } from '../common/findings.ts';
import { judgeProbe, robotLimits } from '../common/robot.ts';
import { utf8Bytes } from '../markdown/dialect.ts';
import { renderMessages } from '../markdown/messages.ts';
import { callFeishuRobot, FEISHU } from './api.ts';
import { richText, richTextDialect, type RichText } from './rich-text.ts';

/** The lowest reading of "20 KB" for the whole request, less the signature. */
const MESSAGE_BYTES_MAX = 19_900;

const DIALECT = richTextDialect({ styled: false, measure: utf8Bytes });

interface Message {
  readonly msg_type: 'post';
  readonly content: { readonly post: { readonly zh_cn: RichText } };
}

export const feishuRobot: ChannelAdapter<RobotConfig, Message> = {
  kind: 'feishu_robot',
  config: RobotConfig,
  secretFields: ['url', 'secret'],
  confirmsWithoutPayload: true,
  limits: (config) =>
    robotLimits(config, [
      { count: 5, perMs: 1000 },
      { count: 100, perMs: 60_000 },
    ]),

  // A body without `msg_type` is refused with 19002, and a dead hook with 19001.
  check: async ({ config }) =>
    judgeProbe(await callFeishuRobot(config, {}), [
      'The robot’s keywords, signing secret and allowed addresses, which Feishu may test only on a real post.',
    ]),

  render: (post, { keyword }) =>
    renderMessages<Message>(post, {
      dialect: DIALECT,
      sizeMax: MESSAGE_BYTES_MAX,
      keyword,
      build: (heading, body) => ({ msg_type: 'post', content: { post: { zh_cn: richText(heading, body) } } }),
      sizeOf: (message) => utf8Bytes(JSON.stringify(message)),
    }),

  send: async ({ payload }, { config }) => sendOutcome(await callFeishuRobot(config, payload)),
  confirm: async ({ reply }) => findingFromReply(FEISHU, reply),
};
