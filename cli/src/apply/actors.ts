import { createActor, newActor, Refusal, updateActor } from '@countersign/contracts';
import { putSection, section } from './sections.ts';

const existing = putSection('actor', updateActor);

export const actors = section({
  kind: 'actor',
  item: newActor,
  // An actor's default_acceptor has to exist before it.
  order: ({ default_acceptor }) => Number(default_acceptor !== null),
  async save(client, actor) {
    try {
      return { ...(await client.call(createActor, { body: actor })), created: true };
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'actor_exists') throw error;
      await existing.save(client, actor);
      return { created: false };
    }
  },
  compare: (client, actor) => existing.compare(client, actor),
});
