import type { Call, Reply } from './types.ts';

/** One endpoint, `send` for whichever calls make a post, or `*` for every call. */
export type FaultTarget<Endpoint extends string> = Endpoint | 'send' | '*';

export interface FaultOptions {
  /** How many calls it hits: 1 unless given, `Infinity` to last. */
  times?: number;
  /** How many matching calls pass first. */
  skip?: number;
  when?: (call: Call) => boolean;
}

export interface FaultHandle {
  /** Settles when the first call meets the fault; for a fault after the effect, once that is done. */
  arrived: Promise<Call>;
  /** Spares later calls. */
  remove(): void;
}

export interface Hold extends FaultHandle {
  /** Lets held calls go on, even if their sender has died, and waits until they have. */
  release(): Promise<void>;
}

/** `hang` never answers, and `cut` drops the connection. */
export type Ending = Reply | 'hang' | 'cut';

type Effect = () => Promise<Reply>;
type Behaviour = (effect: Effect, arrive: () => void) => Promise<Ending>;

interface Fault {
  endpoints: readonly string[];
  left: number;
  skip: number;
  when: FaultOptions['when'];
  run(call: Call, effect: Effect): Promise<Ending>;
}

function deferred<T>(): { promise: Promise<T>; resolve: (value: T) => void } {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => (resolve = settle));
  return { promise, resolve };
}

/** Faults apply in the order added, at most one to a call. */
export class Faults<Endpoint extends string = string> {
  readonly #targets: Map<string, readonly string[]>;
  readonly #faults = new Set<Fault>();
  readonly #gates = new Set<() => void>();

  constructor(endpoints: readonly string[], sends: readonly string[]) {
    this.#targets = new Map(endpoints.map((name) => [name, [name]]));
    this.#targets.set('send', sends).set('*', endpoints);
  }

  /** The call has no effect, and ends this way. */
  answer(target: FaultTarget<Endpoint>, ending: Ending, options?: FaultOptions): FaultHandle {
    return this.#add(target, options, async (_effect, arrive) => {
      arrive();
      return ending;
    });
  }

  /** The call takes effect, but ends this way instead of with its reply. */
  afterEffect(target: FaultTarget<Endpoint>, ending: Ending, options?: FaultOptions): FaultHandle {
    return this.#add(target, options, async (effect, arrive) => {
      await effect();
      arrive();
      return ending;
    });
  }

  /** The call waits `ms` of real time, then goes on as usual. */
  delay(target: FaultTarget<Endpoint>, ms: number, options?: FaultOptions): FaultHandle {
    return this.#add(target, options, async (effect, arrive) => {
      arrive();
      await new Promise((resolve) => setTimeout(resolve, ms).unref());
      return effect();
    });
  }

  /** The call waits, before or after its effect, until released. */
  hold(target: FaultTarget<Endpoint>, stage: 'before' | 'after', options?: FaultOptions): Hold {
    const gate = deferred<void>();
    const held: Promise<Reply>[] = [];
    const pass = async (effect: Effect, arrive: () => void): Promise<Reply> => {
      const early = stage === 'after' ? await effect() : undefined;
      arrive();
      await gate.promise;
      return early ?? effect();
    };
    const handle = this.#add(target, options, (effect, arrive) => {
      const reply = pass(effect, arrive);
      held.push(reply);
      return reply;
    });
    this.#gates.add(gate.resolve);
    const release = async (): Promise<void> => {
      handle.remove();
      this.#gates.delete(gate.resolve);
      gate.resolve();
      await Promise.all(held);
    };
    return { ...handle, release };
  }

  /** Removes every fault and releases every hold. */
  clear(): void {
    this.#faults.clear();
    for (const open of this.#gates) open();
    this.#gates.clear();
  }

  /** Runs one call through the first fault that wants it. The server calls this. */
  apply(call: Call, effect: Effect): Promise<Ending> {
    for (const fault of this.#faults) {
      if (!fault.endpoints.includes(call.endpoint) || fault.when?.(call) === false) continue;
      if (fault.skip-- > 0) continue;
      if (--fault.left <= 0) this.#faults.delete(fault);
      return fault.run(call, effect);
    }
    return effect();
  }

  #add(target: string, options: FaultOptions | undefined, behaviour: Behaviour): FaultHandle {
    const endpoints = this.#targets.get(target);
    if (!endpoints) {
      const known = [...this.#targets.keys()].join(', ');
      throw new Error(`This simulator has no endpoint "${target}". Use one of: ${known}.`);
    }
    const arrival = deferred<Call>();
    const fault: Fault = {
      endpoints,
      left: options?.times ?? 1,
      skip: options?.skip ?? 0,
      when: options?.when,
      run: (call, effect) => behaviour(effect, () => arrival.resolve(call)),
    };
    this.#faults.add(fault);
    return { arrived: arrival.promise, remove: () => void this.#faults.delete(fault) };
  }
}
