export interface FeishuAppSwitches {
  appId: string;
  appSecret: string;
  botOpenId: string;
  /** The groups that exist. */
  chats: string[];
  /** The people that the app can reach, by whichever kind of id the sender uses. */
  users: string[];
  /** The granted ones. Without `im:message.group_msg` the app can send to a group but not read back. */
  scopes: string[];
  state: 'active' | 'app_disabled' | 'bot_disabled';
  /** Holds for every group. */
  chatState: 'normal' | 'bot_removed' | 'dissolved' | 'muted' | 'confidential';
  mentionAllAllowed: boolean;
  /** Whether the tenant's audit rejects phone numbers and e-mail addresses. */
  auditsContacts: boolean;
  ipAllowed: boolean;
  tokenLifeS: number;
  perChatPerSecond: number;
  perEndpointPerSecond: number;
  perEndpointPerMinute: number;
  /** Older APIs answer 400 when over the rate. */
  rateLimitStatus: 429 | 400;
  /** Calls in a calendar month. Every call with a token counts. */
  monthlyQuota: number;
  /** Unconfirmed: whether a `uuid` is remembered for the app or for each chat. */
  uuidScope: 'app' | 'chat';
  /** Unconfirmed: how long a new message is missing from lists. */
  listDelayMs: number;
  /** Unconfirmed: whether bare URLs read back as `[url](url)`. */
  linksBareUrls: boolean;
  /** Unconfirmed: whether `<at>` inside a post's `text` node stays text. */
  textNodesAreInert: boolean;
  /** Of the long connection: larger events come in fragments. */
  fragmentBytes: number;
  pingIntervalS: number;
  /** While false, a long connection seems dead to the app. */
  answersPings: boolean;
  /** Where events and card clicks go. Without it, they go over a long connection. */
  callbackUrl: string | undefined;
  verificationToken: string;
  /** With a key, callbacks are encrypted and signed. */
  encryptKey: string | undefined;
}

export const SCOPES = [
  'im:message:send_as_bot',
  'im:message:readonly',
  'im:message.group_msg',
  'im:chat:readonly',
  'im:message.group_at_msg:readonly',
  'im:message.p2p_msg:readonly',
];

export const APP_DEFAULTS: FeishuAppSwitches = {
  appId: 'cli_0123456789abcdef',
  appSecret: 'simulated-feishu-app-secret',
  botOpenId: 'ou_bot',
  chats: ['oc_team'],
  users: ['ou_alice', 'ou_bob', 'ou_carol'],
  scopes: SCOPES,
  state: 'active',
  chatState: 'normal',
  mentionAllAllowed: true,
  auditsContacts: false,
  ipAllowed: true,
  tokenLifeS: 7200,
  perChatPerSecond: 5,
  perEndpointPerSecond: 50,
  perEndpointPerMinute: 1000,
  rateLimitStatus: 429,
  monthlyQuota: 10_000,
  uuidScope: 'app',
  listDelayMs: 0,
  linksBareUrls: false,
  textNodesAreInert: true,
  fragmentBytes: 512 * 1024,
  pingIntervalS: 120,
  answersPings: true,
  callbackUrl: undefined,
  verificationToken: 'simulated-verification-token',
  encryptKey: undefined,
};
