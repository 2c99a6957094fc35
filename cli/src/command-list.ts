import type { Entry } from './frame/program.ts';
import { MOVES } from './task/moves.ts';

/**
 * The hand-written commands, one a line: its words, its summary, and a module that exports `define(command)`. Only the
 * module of the command that runs is loaded. `commands/verify.ts` is a short one to copy.
 *
 * Every other operation with a route gets a command derived from its contract. To replace a derived command, end the
 * line with the operation's name.
 */
// prettier-ignore
export const COMMANDS: readonly Entry[] = [
  ['up', 'Run Countersign here, on a private PostgreSQL and NATS', () => import('./commands/up.ts')],
  ['demo', 'Show the main job on a fresh stack, with simulated platforms', () => import('./commands/demo.ts')],
  ['serve', 'Run services on your own PostgreSQL and NATS', () => import('./commands/serve.ts')],
  ['env', 'Print the addresses and admin credentials of a running local stack', () => import('./commands/env.ts')],
  ['doctor', 'Say what is wrong with an installation, and how to mend it', () => import('./doctor/doctor.ts')],
  ['backup', 'Save the database, the keys and the broker logins', () => import('./backup/backup.ts')],
  ['restore', 'Load a backup, with sending paused', () => import('./backup/restore.ts')],
  ['compose init', 'Make the secrets, once', () => import('./compose/init.ts')],
  ['compose broker', "Run NATS and the keeper of sources' logins", () => import('./compose/broker.ts')],
  ['compose demo', 'Run the simulators, and show the main job', () => import('./compose/demo.ts')],
  ['login', 'Save the address of a server and your token there', () => import('./commands/login.ts')],
  ['logout', 'Forget the saved token', () => import('./commands/logout.ts')],
  ['apply', 'Save the actors, channels, schedules and more of a YAML file', () => import('./commands/apply.ts')],
  ['verify', 'Check the whole ledger', () => import('./commands/verify.ts'), 'ledger.verify', 'ledger.check-heads'],
  ['audit checkpoint', "Save each ticket's last hash, to expose a later rewrite", () => import('./audit/checkpoint.ts'), 'ledger.heads'],
  ['audit export', 'Save every ticket and event, in a form that verifies offline', () => import('./audit/export.ts'), 'ledger.histories'],
  ['audit verify', 'Check an export, with no server', () => import('./audit/offline.ts')],

  ['work', 'Make a command the executor of tickets, or their acceptor', () => import('./commands/work.ts')],
  ['mcp', 'Offer tickets to an agent, as an MCP server on standard input', () => import('./commands/mcp.ts')],

  ['task create', 'Ask someone for work', () => import('./task/create.ts'), 'tasks.dispatch'],
  ['task view', 'A ticket, its history and your moves', () => import('./task/view.ts'), 'tasks.get'],
  ['task claim', "Start your next ticket: your own first, then your pools'", () => import('./task/claim.ts'), 'tasks.claim'],
  ...Object.entries(MOVES).map(([action, { summary }]): Entry => [`task ${action}`, summary, () => import('./task/move.ts'), 'tasks.receipt', 'evidence.upload']),
  ['task download', 'Fetch a file that was stored as evidence', () => import('./task/download.ts'), 'evidence.download'],
  ['task import', 'Dispatch the rows of a CSV, XLSX or JSON Lines file', () => import('./task/import.ts'), 'tasks.import'],
  ['task export', 'Write tickets to a CSV, XLSX or JSON Lines file', () => import('./task/export.ts'), 'tasks.export'],
  ['event follow', 'Print events as they are committed', () => import('./task/follow.ts')],

  ['schedule export', 'Write the content calendar as CSV, XLSX or JSON Lines', () => import('./content/export.ts'), 'content-calendar.export'],
  ['schedule dry-run', "Write a post and show each channel's result; send nothing", () => import('./content/dry-run.ts'), 'content.dry_run'],
  ['channel serve', 'Offer the channels of a YAML file as an MCP server', () => import('./channel-server/command.ts')],

  ['knowledge add', 'Read files and folders into a collection', () => import('./knowledge/add-command.ts'), 'knowledge.put_documents', 'knowledge.upload'],
  ['knowledge search', 'Show the best passages for a query', () => import('./knowledge/search-command.ts'), 'knowledge.search'],
  ['image add', 'Upload an image, and print its SHA-256', () => import('./content/image-add.ts'), 'images.upload'],
  ['review list', 'Show the posts that wait for approval', () => import('./content/review-list.ts'), 'reviews.list'],
  ['review approve', 'Approve one post or many', () => import('./content/review-approve.ts'), 'reviews.approve'],
];
