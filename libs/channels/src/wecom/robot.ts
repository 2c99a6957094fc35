import type { ChannelAdapter } from '../adapter.ts';
import { sendOutcome } from '../common/answer.ts';
import { RobotConfig } from '../common/config.ts';
import { findingFromReply } from '../common/findings.ts';
import { callRobot, judgeProbe, robotLimits } from '../common/robot.ts';
import { utf8Bytes } from '../markdown/dialect.ts';
import { renderMessages, underHeading } from '../markdown/messages.ts';
import { WECOM } from './api.ts';
import { WECOM_MARKDOWN } from './markdown.ts';

const CONTENT_BYTES_MAX = 4096;

interface Message {
  readonly msgtype: 'markdown';
  readonly markdown: { readonly content: string };
}

export const wecomRobot: ChannelAdapter<RobotConfig, Message> = {
  kind: 'wecom_robot',
  config: RobotConfig,
  secretFields: ['url', 'secret'],
  confirmsWithoutPayload: true,
  limits: (config) => robotLimits(config, [{ count: 20, perMs: 60_000 }]),

  // Empty content is refused with 44004, and a dead key with 93000.
  check: async ({ config }) => judgeProbe(await callRobot(WECOM, config, { msgtype: 'text', text: { content: '' } })),

  render: (post, { keyword }) =>
    renderMessages<Message>(post, {
      dialect: WECOM_MARKDOWN,
      sizeMax: CONTENT_BYTES_MAX,
      keyword,
      build: (heading, body) => ({
        msgtype: 'markdown',
        markdown: { content: underHeading(WECOM_MARKDOWN, heading, body) },
      }),
      sizeOf: ({ markdown }) => utf8Bytes(markdown.content),
    }),

  send: async ({ payload }, { config }) => sendOutcome(await callRobot(WECOM, config, payload)),
  confirm: async ({ reply }) => findingFromReply(WECOM, reply),
};
