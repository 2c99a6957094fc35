import type { ChannelKind } from '@countersign/contracts';
import type { Simulator } from '@countersign/simulators';
import type { ChannelContext, Post } from '../adapter.ts';

/** One way to configure a kind, and what the contract suite may expect of it. */
export interface Fixture {
  readonly name: string;
  readonly kind: ChannelKind;
  readonly proof: 'read_back' | 'acknowledged';
  /** Whether a post whose reply was lost can be found again. */
  readonly findsLostPost: boolean;
  /** Starts a platform of its own for one test. */
  start(): Promise<Platform>;
}

export interface Platform {
  /** Its `send` faults must hit the adapter's `send`. */
  readonly simulator: Pick<Simulator, 'posts' | 'requests' | 'clock' | 'close'> & {
    readonly faults: Pick<Simulator<never>['faults'], 'answer' | 'afterEffect' | 'hold' | 'clear'>;
  };
  /** A config that works, with one recipient. */
  readonly config: object;
  /** A well-formed config that the platform refuses. */
  readonly wrongConfig: object;
  /** Every secret in the two configs. */
  readonly secrets: readonly string[];
  readonly article?: Post['article'];
  readonly image?: ChannelContext<unknown>['image'];
  /** Lets the platform finish whatever it does after answering a send. */
  settle?(): void;
}
