import type { AuditFault } from '@countersign/contracts';
import { EXIT } from '../frame/exit.ts';
import { print, progress } from '../frame/output.ts';
import { plain } from '../frame/plain.ts';

/** JSON is printed whole at the end, so it holds only the first faults. Text names every one, as it is found. */
const JSON_FAULTS_MAX = 10_000;

export class Findings {
  readonly #flags: { json?: boolean };
  readonly #total = { tickets: 0, events: 0, files: 0, fault_count: 0, faults: [] as AuditFault[] };

  constructor(flags: { json?: boolean }) {
    this.#flags = flags;
  }

  add({ tickets = 0, events = 0, files = 0, faults = [] as readonly AuditFault[] }): void {
    const total = this.#total;
    total.tickets += tickets;
    total.events += events;
    total.files += files;
    total.fault_count += faults.length;
    // At once, since a reader such as `head` may end the command early.
    if (faults.length > 0) process.exitCode = EXIT.failed;
    if (this.#flags.json) total.faults.push(...faults.slice(0, JSON_FAULTS_MAX - total.faults.length));
    else for (const { task_code, fault } of faults) console.log(plain(`${task_code}: ${fault}`));
    if (total.tickets % 1000 < tickets) progress(`Checked ${total.tickets} tickets`);
  }

  end(): void {
    progress('');
    print(this.#flags, this.#total, ({ tickets, events, files, fault_count }) => {
      const stored = files > 0 ? ` Stored files: ${files}.` : '';
      return `Tickets checked: ${tickets}. Events: ${events}.${stored} Faults: ${fault_count}.`;
    });
  }
}
