import type { ChannelAdapter } from '../adapter.ts';
import { sendOutcome } from '../common/answer.ts';
import { RobotConfig } from '../common/config.ts';
import { findingFromReply } from '../common/findings.ts';
import { judgeProbe, robotLimits } from '../common/robot.ts';
import { disarmTags, jsonBytes, utf8Bytes, writeBasicMarkdown, type Dialect } from '../markdown/dialect.ts';
import { renderMessages, underHeading } from '../markdown/messages.ts';
import { callDingtalkRobot, DINGTALK } from './api.ts';

/** The limit is 20,000 for the whole request, to which `send` adds the key. */
const MESSAGE_BYTES_MAX = 19_900;

const DINGTALK_MARKDOWN: Dialect = {
  // A newline alone joins two lines.
  separator: '  \n',
  measure: jsonBytes,
  write: (line) => writeBasicMarkdown(line, { inlineCode: false }),
};

/** It has no `at` field, without which nobody is mentioned. */
interface Message {
  readonly msgtype: 'markdown';
  readonly markdown: { readonly title: string; readonly text: string };
}

export const dingtalkRobot: ChannelAdapter<RobotConfig, Message> = {
  kind: 'dingtalk_robot',
  config: RobotConfig,
  secretFields: ['url', 'secret'],
  confirmsWithoutPayload: true,
  // `msgUuid` is sent, but DingTalk does not say for how long it holds, so no resend counts as safe.
  limits: (config) => robotLimits(config, [{ count: 20, perMs: 60_000 }]),

  check: async ({ config }) =>
    judgeProbe(await callDingtalkRobot(config, { msgtype: 'countersign_check' }), [
      'The robot’s keywords, signing secret and allowed addresses, which DingTalk may test only on a real post.',
    ]),

  render: (post, { keyword }) =>
    renderMessages<Message>(post, {
      dialect: DINGTALK_MARKDOWN,
      sizeMax: MESSAGE_BYTES_MAX,
      keyword,
      build: (heading, body) => ({
        msgtype: 'markdown',
        // The title is required, and shows only in the list of chats.
        markdown: { title: disarmTags(heading) || 'Countersign', text: underHeading(DINGTALK_MARKDOWN, heading, body) },
      }),
      sizeOf: (message) => utf8Bytes(JSON.stringify(message)),
    }),

  send: async ({ key, payload }, { config }) =>
    sendOutcome(await callDingtalkRobot(config, { ...payload, msgUuid: key })),
  confirm: async ({ reply }) => findingFromReply(DINGTALK, reply),
};
