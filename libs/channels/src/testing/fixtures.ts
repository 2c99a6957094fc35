import { CHAT_FIXTURES } from './chat-fixtures.ts';
import type { Fixture } from './fixture.ts';
import { MCP_FIXTURE } from './mcp-fixture.ts';
import { WEBHOOK_FIXTURE } from './webhook-fixture.ts';
import { WECHAT_FIXTURE } from './wechat-fixture.ts';

/** The contract suite runs over these, and so do the end-to-end tests of crashes and secrets. */
export const FIXTURES: readonly Fixture[] = [WEBHOOK_FIXTURE, ...CHAT_FIXTURES, WECHAT_FIXTURE, MCP_FIXTURE];
