import { AsyncLocalStorage } from 'node:async_hooks';
import type { ChannelAdapter } from './adapter.ts';

const publicOnly = new AsyncLocalStorage<true>();

/** Whether the code at work may call public addresses only. */
export const isPublicOnly = (): boolean => publicOnly.getStore() ?? false;

/** Runs `step`, whose calls to platforms may then reach public addresses only, if so asked. */
export function withinReach<Result>(reach: { readonly publicOnly?: boolean }, step: () => Result): Result {
  return reach.publicOnly ? publicOnly.run(true, step) : step();
}

/** Holds every call that an adapter makes to its channel's reach, so that no adapter has to pass it along. */
export function heldToReach(adapter: ChannelAdapter): ChannelAdapter {
  const [split, prepare] = [adapter.split?.bind(adapter), adapter.prepare?.bind(adapter)];
  return {
    ...adapter,
    check: (context) => withinReach(context, () => adapter.check(context)),
    split: split && ((payload, context) => withinReach(context, () => split(payload, context))),
    prepare: prepare && ((part, context) => withinReach(context, () => prepare(part, context))),
    send: (part, context) => withinReach(context, () => adapter.send(part, context)),
    confirm: (part, context) => withinReach(context, () => adapter.confirm(part, context)),
  };
}
