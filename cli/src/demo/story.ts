import { Client } from '@countersign/client';
import { startFeishuAppSimulator, startWebhookSimulator, startWecomRobotSimulator } from '@countersign/simulators';
import example from '../../../deploy/example.yaml';
import { applyManifest } from '../apply/apply.ts';
import { readManifest } from '../apply/manifest.ts';
import type { Saved } from '../apply/sections.ts';
import type { Access } from '../stack/access.ts';
import { tellPostStory } from './post-story.ts';
import { tellTicketStory } from './ticket-story.ts';

export interface Platforms {
  /** The variables that the example file uses. */
  readonly addresses: NodeJS.ProcessEnv;
  close(): Promise<unknown>;
}

export async function simulatePlatforms(host?: string): Promise<Platforms> {
  const options = { host, recordRequests: false };
  const feishu = await startFeishuAppSimulator(options);
  const wecom = await startWecomRobotSimulator(options);
  const blog = await startWebhookSimulator(options);
  const intranet = await startWebhookSimulator({ ...options, mode: 'drop' });
  return {
    addresses: {
      FEISHU_APP_ID: feishu.switches.appId,
      FEISHU_APP_SECRET: feishu.switches.appSecret,
      FEISHU_CHAT_ID: feishu.switches.chats[0],
      FEISHU_BASE_URL: feishu.baseUrl,
      WECOM_ROBOT_URL: wecom.url,
      BLOG_URL: blog.url,
      BLOG_STATUS_URL: blog.statusUrl,
      INTRANET_URL: intranet.url,
      INTRANET_STATUS_URL: intranet.statusUrl,
    },
    close: () => Promise.all([feishu, wecom, blog, intranet].map((simulator) => simulator.close())),
  };
}

/** Applies the example file and shows the main job. Every outcome that it prints is read back from the running system. */
export async function tellStory(access: Omit<Access, 'database_url'>, { addresses }: Platforms): Promise<void> {
  const saved = new Map<string, Saved>();
  for await (const applied of applyManifest(new Client(access), readManifest(example, addresses))) {
    if ('refusal' in applied) throw applied.refusal;
    saved.set(`${applied.kind} ${applied.id}`, applied);
  }
  const erpLogin = saved.get('actor erp')?.nats_url;
  // A login is shown once, so a second start only points the channels at the new simulators.
  if (!erpLogin) return console.log('This ledger has been through the demo. Its channels are connected again.');
  // A source is given the broker's published address, which another container cannot reach.
  const erpNatsUrl = Object.assign(new URL(erpLogin), { host: new URL(access.nats_url).host }).href;
  console.log(`Created from deploy/example.yaml: ${[...saved.keys()].join(', ')}.`);
  const clientOf = (id: string): Client =>
    new Client({ url: access.url, token: saved.get(`actor ${id}`)?.token ?? '' });
  const lead = clientOf('li');
  await tellTicketStory({ erpNatsUrl, agent: clientOf('bot-7'), lead });
  await tellPostStory(lead);
}
