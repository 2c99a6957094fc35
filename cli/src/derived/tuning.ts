import { renderExplanation } from './explanation.ts';

/** Where a derived command needs more than its contract says. */
export interface Tuning {
  /** In place of the noun and verb in the operation's name. */
  readonly words?: string;
  /** Fields to take as arguments instead of options. */
  readonly positional?: readonly string[];
  /** Of the table; by default the first few plain fields. A dot reaches into an object. */
  readonly columns?: readonly string[];
  /** Each without the command's words. */
  readonly examples?: readonly string[];
  /** For a `PUT` whose `GET` can be sent back as it is: fields that no option names keep their values. */
  readonly edits?: true;
  /** The answer's field that holds a file in base64. */
  readonly download?: string;
  /** In place of the plain fields and tables. */
  readonly render?: (answer: unknown) => string;
  /** Whether an answer is bad news, which exits with status 1. */
  failed?(answer: Record<string, unknown>): boolean;
}

const some = (test: (item: Record<string, unknown>) => boolean) => (answer: Record<string, unknown>) =>
  ((answer.items ?? answer) as Record<string, unknown>[]).some(test);
const anyRefused = some(({ outcome }) => outcome === 'refused');

// prettier-ignore
export const TUNING: Readonly<Record<string, Tuning>> = {
  'actors.me': { words: 'whoami' },
  'actors.create': { positional: ['id'], examples: ['bot-7 --kind agent --pools writers', 'li --kind human --roles operator'] },
  'actors.update': { edits: true, examples: ['bot-7 --pools writers,reviewers'] },
  'tokens.create': { examples: ['bot-7 --scopes read,work --expires-at +30d'] },
  'tokens.rotate-broker-login': { words: 'actor rotate-broker-login' },
  'tokens.revoke-broker-login': { words: 'actor revoke-broker-login' },

  'tasks.list': { columns: ['task_code', 'status', 'owner_id', 'title', 'updated_at'], examples: ['--status submitted --owner li', '--q 周报 --watch'] },
  'tasks.inbox': { words: 'inbox', columns: ['task_code', 'status', 'title', 'priority', 'due_at'], examples: ['--watch', '--pooled'] },
  'tasks.comment': { positional: ['text'], examples: ["OPS-101 '数据在共享盘里'"] },
  'tasks.heartbeat': { examples: ['OPS-101 --expected-seq 2 --lease-s 10m'] },
  'tasks.comments': { columns: ['created_at', 'actor', 'text'] },
  'tasks.notices': { columns: ['task_code', 'kind', 'cause', 'recipient', 'created_at', 'title'] },
  'tasks.scorecards': { columns: ['actor', 'submitted', 'accepted', 'first_pass_rate', 'rework', 'blocked_s', 'waiting_s', 'verdicts'] },
  'tasks.verify': { failed: ({ faults }) => (faults as unknown[]).length > 0 },
  'policy.put': { edits: true, examples: ['--max-rounds 3'] },
  'ledger.refusals': { words: 'task refusals', columns: ['task_code', 'created_at', 'actor', 'action', 'code', 'message'] },
  'tasks.commands': { words: 'task send', columns: ['task_code', 'outcome', 'status', 'seq', 'error.message'], examples: ['--input commands.json'], failed: anyRefused },
  'tasks.check': { columns: ['task_code', 'outcome', 'status', 'seq', 'error.message'], examples: ['--input commands.json'], failed: anyRefused },
  'events.read': { words: 'event list', columns: ['cursor', 'time', 'subject', 'data.action', 'data.actor', 'data.to_status'] },

  'schedules.list': { columns: ['id', 'enabled', 'description', 'channels', 'next_due_at', 'owner'] },
  'schedules.put': { edits: true, examples: ["brief --cron '0 9 * * 1-5' --channels blog --title 'Brief {{ date }}' --template 'Good morning'", 'brief --late-s 1h', 'brief --input brief.yaml'] },
  'schedules.preview': { examples: ["--cron '0 9 * * 1-5' --timezone Asia/Shanghai --calendar cn_workdays"] },
  'schedules.trigger': { examples: ['brief', 'brief --key release-42'] },
  'slots.list': { words: 'schedule slots', columns: ['slot', 'due_at', 'cause', 'status', 'version'] },
  'slots.coming': { words: 'schedule upcoming', examples: ['--until +7d'] },
  'slots.skip': { words: 'schedule skip', examples: ['brief --reason holiday'] },
  'slots.unskip': { words: 'schedule unskip', examples: ["brief '2027-01-05 09:00'"] },
  'slots.backfill': { words: 'schedule backfill', examples: ['brief --from -2d --dry-run'] },
  'content-calendar.import': { words: 'schedule import', positional: ['file'], columns: ['row', 'id', 'at', 'outcome', 'errors'], examples: ['posts.xlsx --dry-run', 'posts.csv --channels blog --timezone Asia/Shanghai'], failed: ({ counts }) => (counts as { error: number }).error > 0 },

  'runs.list': { columns: ['task_code', 'due_at', 'status', 'proof', 'reason_code', 'may_be_live', 'url'], examples: ['--status failed --since -1d', '--schedule brief --watch'] },
  'runs.explain': { render: renderExplanation, examples: ['run:brief:20270105T010000Z:blog'] },
  'runs.retry-many': { columns: ['task_code', 'outcome', 'error.message'], examples: ['--since -6h --channel blog --dry-run'] },
  'stats.get': { words: 'run stats', examples: ['--since -7d --channel blog'] },
  'stats.breakdown': { words: 'run breakdown', columns: ['key', 'due', 'success', 'failed', 'skipped', 'in_flight', 'missed', 'effective_rate'], examples: ['--by channel'] },
  'content.get': { words: 'run content', examples: ['brief 20270105T010000Z'] },
  'reviews.edit': { examples: ["brief 20270105T010000Z --text '新的正文' --based-on SHA256   # from `run content`"] },
  'content.provenance': { words: 'run provenance', examples: ['--url https://example.com/posts/12'] },

  'channels.list': { columns: ['id', 'kind', 'enabled', 'best_proof', 'health.ok', 'paused.by', 'owner'] },
  'channels.put': { edits: true, examples: ['blog --input blog.yaml', 'blog --no-enabled'] },
  'channels.check': { failed: ({ ok }) => !ok },
  'channels.test': { failed: ({ outcome, reason_code }) => outcome !== 'proven' && reason_code !== 'draft_saved' },

  'knowledge.list_collections': { words: 'knowledge list' },
  'knowledge.get_collection': { words: 'knowledge view' },
  'knowledge.put_collection': { words: 'knowledge set', edits: true, examples: ['handbook --embedding-model bge', 'handbook --unset embedding-model'] },
  'knowledge.delete_collection': { words: 'knowledge delete' },
  'knowledge.get_source': { words: 'knowledge passage' },
  'knowledge.list_documents': { words: 'document list' },
  'knowledge.get_document': { words: 'document view' },
  'knowledge.put_document': { words: 'document set' },
  'knowledge.delete_document': { words: 'document delete' },

  'models.put': { edits: true },
  'tool_servers.put': { edits: true },
  'images.get': { download: 'data', examples: ['SHA256 --output cover.png'] },

  'alerts.list': { columns: ['id', 'state', 'kind', 'count', 'fired_at', 'summary'], examples: ['--state firing --watch'] },
  'alerts.close': { words: 'alert resolve' },
  'alert-routes.put': { edits: true },
  'alert-routes.test': { failed: some(({ delivered }) => !delivered) },
  'alert-rules.put': { edits: true, examples: ['--rate-threshold 0.99 --rate-for-s 10m'] },
  'silences.create': { examples: ["--channel blog --duration-s 2h --reason 'Planned move'"] },
  'dead-letters.list': { columns: ['id', 'origin', 'created_at', 'cause'] },
  'chat-bots.put': { edits: true, examples: ['team --input bot.yaml', 'team --no-enabled'] },
  'chat-bots.list': { columns: ['id', 'kind', 'enabled', 'callback_path', 'heard_at', 'failure'] },
  'chat-bindings.put': { examples: ['team ou_7d8a6e6d --actor bot-7'] },
  'subscriptions.save': { words: 'subscription set' },
  'subscriptions.list': { columns: ['id', 'url', 'enabled', 'cursor', 'delivered_at', 'failure.cause'] },
};
