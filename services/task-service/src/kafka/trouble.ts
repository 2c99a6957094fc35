import { raiseAlert, resolveAlert, transact } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import type { TaskService } from '../tables.ts';

/** Leaves time for a broker's restart or a change of leader. */
const ALERT_AFTER_MS = 60_000;

/** A failure on Kafka's side, unlike one of our own database. */
export class KafkaFault extends Error {
  constructor(cause: unknown) {
    super(messageOf(cause), { cause });
  }
}

export function viaKafka<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((cause: unknown) => {
    throw new KafkaFault(cause);
  });
}

/** Logs each new fault of one flow, and keeps an alert firing while it lasts. */
export class Trouble {
  readonly #service: TaskService;
  readonly #flow: string;
  #fault: { readonly since: number; message?: string; alerted?: true } | undefined;
  /** An earlier process may have left the alert firing. */
  #resolved = false;

  constructor(service: TaskService, flow: string) {
    this.#service = service;
    this.#flow = flow;
  }

  async failed(err: KafkaFault): Promise<void> {
    const fault = (this.#fault ??= { since: Date.now() });
    if (fault.message !== err.message) this.#service.log.error({ err, flow: this.#flow }, 'Kafka fails; trying again');
    fault.message = err.message;
    if (fault.alerted || Date.now() - fault.since < ALERT_AFTER_MS) return;
    const summary = `Kafka fails for ${this.#flow}: ${err.message}. Check the brokers, the login and the topics; the work waits.`;
    await transact(this.#service, async (unit) =>
      raiseAlert(unit, { cause: this.#cause, kind: 'feed_broken', summary }),
    );
    [fault.alerted, this.#resolved] = [true, false];
  }

  async worked(): Promise<void> {
    if (this.#fault) this.#service.log.info({ flow: this.#flow }, 'Kafka works again');
    this.#fault = undefined;
    if (!this.#resolved) await transact(this.#service, async (unit) => resolveAlert(unit, this.#cause));
    this.#resolved = true;
  }

  /** Whether `work` got through. Errors that are not Kafka's pass on. */
  async attempt(work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof KafkaFault)) throw error;
      return this.failed(error).then(() => false);
    }
    return this.worked().then(() => true);
  }

  get #cause(): string {
    return `feed_broken:kafka:${this.#flow}`;
  }
}
