import { Client } from '@countersign/client';
import { startFeishuAppSimulator, startWebhookSimulator, startWecomRobotSimulator } from '@countersign/simulators';
import example from '../../../deploy/example.yaml';
import { applyManifest, type Saved } from '../apply/apply.ts';
import { readManifest } from '../apply/manifest.ts';
import type { Access } from '../stack/access.ts';
import { tellPostStory } from './post-story.ts';
import { tellTicketStory } from './ticket-story.ts';

export interface Platforms {
  /** The variables that the example file uses. */
  readonly addresses: NodeJS.ProcessEnv;
  close(): Promise<unknown>;
}

export async function simulatePlatforms(): Promise<Platforms> {
  const feishu = await startFeishuAppSimulator({ recordRequests: false });
  const wecom = await startWecomRobotSimulator({ recordRequests: false });
  const blog = await startWebhookSimulator({ recordRequests: false });
  const intranet = await startWebhookSimulator({ recordRequests: false, mode: 'drop' });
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
export async function tellStory(access: Access, { addresses }: Platforms): Promise<void> {
  const saved = new Map<string, Saved>();
  for await (const applied of applyManifest(new Client(access), readManifest(example, addresses))) {
    if ('refusal' in applied) throw applied.refusal;
    saved.set(`${applied.kind} ${applied.id}`, applied);
  }
  console.log(`Created from deploy/example.yaml: ${[...saved.keys()].join(', ')}.`);
  const clientOf = (id: string): Client =>
    new Client({ url: access.url, token: saved.get(`actor ${id}`)?.token ?? '' });
  const lead = clientOf('li');
  await tellTicketStory({ erpNatsUrl: saved.get('actor erp')?.nats_url ?? '', agent: clientOf('bot-7'), lead });
  await tellPostStory(lead);
}
