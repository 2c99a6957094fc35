import { ADAPTERS, explainError, type ChannelStore, type ChannelVersion } from '@countersign/channels';
import { measureChannels, renderPost, type ChannelRoom, type Rendering } from '@countersign/contracts';
import { serve, type ServiceCore } from '@countersign/messaging';

const TITLE_CHARS_MAX = 100;
const TEXT_CHARS_MAX = 65_536;
/** Measuring stops once it is this close. */
const TEXT_CHARS_STEP = 128;

/** Tells the generator what channels make of a post, so that their limits are written only in their adapters. */
export function serveRendering(service: ServiceCore, store: ChannelStore): void {
  serve(service, renderPost, async ({ channels, post }) => {
    const found = await store.current(channels);
    return channels.map((channel, index): Rendering => {
      const { kind = null, config, enabled } = found[index] ?? {};
      if (!kind || !enabled) {
        const message = `The channel "${channel}" is ${kind ? 'disabled. Enable it.' : 'not saved. Save it.'}`;
        return { channel, kind, messages: [], error: { code: 'channel_not_configured', message } };
      }
      const rendered = ADAPTERS[kind].render(post, config);
      return rendered.ok
        ? { channel, kind, messages: rendered.payload, error: null }
        : { channel, kind, messages: [], error: { code: rendered.error.code, message: explainError(rendered.error) } };
    });
  });

  serve(service, measureChannels, async ({ channels, messages }) =>
    (await store.current(channels)).map((channel) => (channel ? measure(channel, messages) : null)),
  );
}

function measure({ kind, config }: ChannelVersion, messages: number): ChannelRoom {
  const article = { cover: '0'.repeat(64) };
  function fits(title: string, text: string): boolean {
    const rendered = ADAPTERS[kind].render({ title, text, article }, config);
    return rendered.ok && rendered.payload.length <= messages;
  }
  // In paragraphs, which cost markup.
  const filled = (letter: string) => (chars: number) => fits('题', ''.padEnd(chars, `${letter.repeat(100)}\n\n`));
  return {
    title_chars: longest((chars) => fits('题'.repeat(chars), '字'), TITLE_CHARS_MAX, 1),
    chinese_chars: longest(filled('字'), TEXT_CHARS_MAX, TEXT_CHARS_STEP),
    latin_chars: longest(filled('a'), TEXT_CHARS_MAX, TEXT_CHARS_STEP),
  };
}

function longest(fits: (chars: number) => boolean, max: number, step: number): number {
  let [low, high] = [0, max + step];
  while (high - low > step) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
