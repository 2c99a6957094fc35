import { z } from 'zod';
import { baseUrl, credential, httpUrl } from '@countersign/contracts';
import type { ChannelAdapter } from '../adapter.ts';
import { sendOutcome } from '../common/answer.ts';
import { findingFromReply } from '../common/findings.ts';
import { callRobot, judgeProbe, robotLimits } from '../common/robot.ts';
import { renderMessages, underHeading } from '../markdown/messages.ts';
import { SLACK_WEBHOOK } from './api.ts';
import { MRKDWN } from './mrkdwn.ts';
import { checkBot, confirmAsBot, sendAsBot, type SlackMessage } from './web-api.ts';

/** At about 4,000 Slack splits a message itself, and reports only one of the pieces. */
const TEXT_CHARS_MAX = 3_900;
/** Slack lets bursts through, but does not promise to show them. */
const SEND_RATES = [{ count: 1, perMs: 1000 }];

const SlackConfig = z.union(
  [
    z.strictObject({ url: httpUrl.describe('The address of an incoming webhook.'), base_url: baseUrl }),
    z.strictObject({
      token: credential.describe('A bot token, which starts with "xoxb-".'),
      channel: z
        .string()
        .trim()
        .regex(/^[A-Z][A-Z\d_]*$/i, 'Expected the channel’s id, such as "C0123ABCD", not its name.')
        .describe('The channel’s id, shown at the foot of its details.'),
      base_url: baseUrl,
    }),
  ],
  'Set either url, or token and channel (its id, such as "C0123ABCD"), and no other field than base_url.',
);
type SlackConfig = z.infer<typeof SlackConfig>;

export const slack: ChannelAdapter<SlackConfig, SlackMessage> = {
  kind: 'slack',
  config: SlackConfig,
  secretFields: ['url', 'token'],

  limits: (config) =>
    'url' in config
      ? robotLimits(config, SEND_RATES)
      : {
          bestProof: 'read_back',
          sendRates: SEND_RATES,
          confirmRates: [{ count: 50, perMs: 60_000 }],
          countedBy: { sends: [config.base_url, config.channel], lookUps: [config.base_url, config.token] },
          resendWindowMs: 0,
          seesTakedown: true,
        },

  // A live webhook refuses a message without text as a bad payload.
  check: async ({ config }) =>
    'url' in config ? judgeProbe(await callRobot(SLACK_WEBHOOK, config, {})) : checkBot(config),

  render: (post) =>
    renderMessages<SlackMessage>(post, {
      dialect: MRKDWN,
      sizeMax: TEXT_CHARS_MAX,
      build: (heading, body) => ({ text: underHeading(MRKDWN, heading, body) }),
      sizeOf: ({ text }) => text.length,
    }),

  send: async (part, { config }) =>
    'url' in config ? sendOutcome(await callRobot(SLACK_WEBHOOK, config, part.payload)) : sendAsBot(part, config),

  confirm: async (part, { config }) =>
    'url' in config ? findingFromReply(SLACK_WEBHOOK, part.reply) : confirmAsBot(part, config),
};
