import type { Layout } from './frame/program.ts';

/** The first words of the commands, in the order of the help. A noun has its summary here; a whole command has none. */
export const HELP_LAYOUT: Layout = {
  'Tickets:': {
    inbox: null,
    task: 'Dispatch, do and accept tickets',
    work: null,
    mcp: null,
    policy: "Set the team's deadlines and cap on rounds",
    event: 'Follow the ledger as it moves',
  },
  'Publishing:': {
    schedule: 'Say what to post, where and when',
    run: 'See what became of each scheduled post',
    review: 'Approve or edit posts before they go out',
    channel: 'Connect the platforms that posts go to',
    sending: 'Pause and resume every channel at once',
    knowledge: 'Keep the collections that posts are written from',
    document: 'Read and change the documents of a collection',
    model: 'Connect the models that write and embed',
    'tool-server': 'Connect MCP servers that writers may use',
    image: 'Keep covers and pictures',
  },
  'Alerts:': {
    alert: 'See and acknowledge what is wrong',
    'alert-route': 'Say where alerts go',
    'alert-rule': 'Set the thresholds of alerts',
    silence: 'Mute alerts for a while',
  },
  'Access:': {
    login: null,
    logout: null,
    whoami: null,
    actor: 'Manage people, agents and systems',
    token: 'Issue, rotate and revoke tokens',
  },
  'Running a server:': {
    up: null,
    demo: null,
    serve: null,
    env: null,
    doctor: null,
    backup: null,
    restore: null,
    compose: 'The steps that docker-compose.yml runs',
    apply: null,
    verify: null,
    audit: 'Export and checkpoint the ledger, and check it offline',
    subscription: 'Send events to webhooks',
    'dead-letter': 'Inspect and replay what was set aside',
    secret: 'Rotate the key that seals secrets',
  },
};
