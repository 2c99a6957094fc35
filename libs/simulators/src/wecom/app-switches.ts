export interface WecomAppSwitches {
  corpId: string;
  secret: string;
  agentId: number;
  /** Everyone that the app can see. Ids match in any letter case. */
  users: string[];
  /** Visible, but without an API licence. */
  unlicensed: string[];
  /** Members by department id. */
  parties: Record<string, string[]>;
  /** Members by tag id. */
  tags: Record<string, string[]>;
  enabled: boolean;
  ipAllowed: boolean;
  /** Unconfirmed: whether `gettoken` checks the trusted IP list too. */
  tokenChecksIp: boolean;
  tokenLifeS: number;
  /** Both are seen for a token that was revoked early. */
  revokedTokenCode: 40014 | 40001;
  /** Unconfirmed: how many wrong secrets in an hour block the caller for an hour. */
  wrongSecretsAllowed: number;
  /** Past these, messages to one person vanish while the reply says ok. */
  perPersonPerMinute: number;
  perPersonPerHour: number;
  /** Unconfirmed: what becomes of markdown over 2,048 bytes. */
  longMarkdown: 'cut' | 'reject';
  /** Unconfirmed: which `msgid` answers a suppressed repeat. */
  repeatReply: 'new_id' | 'first_id' | 'no_id';
  /** Whether empty lists such as `invaliduser` are left out of a reply. */
  omitsEmptyLists: boolean;
}

export const APP_DEFAULTS: WecomAppSwitches = {
  corpId: 'wwsimulatedcorp',
  secret: 'simulated-wecom-app-secret',
  agentId: 1000002,
  users: ['alice', 'bob', 'carol'],
  unlicensed: [],
  parties: { 1: ['alice', 'bob', 'carol'] },
  tags: {},
  enabled: true,
  ipAllowed: true,
  tokenChecksIp: false,
  tokenLifeS: 7200,
  revokedTokenCode: 40014,
  wrongSecretsAllowed: 20,
  perPersonPerMinute: 30,
  perPersonPerHour: 1000,
  longMarkdown: 'cut',
  repeatReply: 'new_id',
  omitsEmptyLists: false,
};
