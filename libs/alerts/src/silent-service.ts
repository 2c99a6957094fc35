import { pingOf, type ServiceName } from '@countersign/contracts';
import { call, unlessAway, type ServiceCore } from '@countersign/messaging';
import type { NewAlert } from './store.ts';

const MEANWHILE: Record<ServiceName, string> = {
  'task-service': 'No ticket or post can move',
  scheduler: 'No post is started',
  generator: 'No post is written',
  dispatcher: 'No post is sent',
  confirmer: 'No post is confirmed and no other alert is raised',
  gateway: 'The API, the console and platform callbacks are down',
};

export async function isSilent(service: ServiceCore, name: ServiceName): Promise<boolean> {
  return (await unlessAway(call(service, pingOf(name), null))) === undefined;
}

export function silentService(name: ServiceName, how = 'is not answering'): NewAlert {
  const summary = `The ${name} service ${how}. ${MEANWHILE[name]} until it is back. See its log, and restart it.`;
  return { cause: `service_silent:${name}`, kind: 'service_silent', summary, count: 1 };
}
