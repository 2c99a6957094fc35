import {
  isSilent,
  notifyRoutes,
  passMs,
  raiseAlerts,
  readRules,
  silentService,
  wakeNotifier,
} from '@countersign/alerts';
import type { ChannelStore } from '@countersign/channels';
import { repeat, transact } from '@countersign/messaging';
import type { Dispatcher } from './tables.ts';

/** The confirmer sends the alerts, so its own silence has to be told by another. It resolves that alert on its return. */
export function watchConfirmer(service: Dispatcher, store: ChannelStore): void {
  let silentSince: number | undefined;
  let hasRaised = false;
  notifyRoutes(service, store, () => hasRaised);

  repeat(service, 'watch confirmer', async () => {
    const rules = await readRules(service);
    // A dispatcher that cannot reach itself has lost the broker, and knows nothing of the confirmer.
    const isAway = (await isSilent(service, 'confirmer')) && !(await isSilent(service, 'dispatcher'));
    silentSince = isAway ? (silentSince ?? performance.now()) : undefined;
    if (silentSince === undefined) hasRaised = false;
    else if (!hasRaised && performance.now() - silentSince >= rules.silent_after_s * 1000) {
      await transact(service, (unit) => raiseAlerts(unit, [silentService('confirmer')]));
      hasRaised = true;
      wakeNotifier(service);
    }
    return passMs(rules);
  });
}
