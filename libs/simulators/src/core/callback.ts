import { isFields, type Fields } from './json.ts';

/** How a receiver answered one push. */
export interface Delivery {
  /** 0 if there was no answer in time, with the reason in `text`. */
  status: number;
  text: string;
}

/** One attempt, given up at the platform's deadline in real time. A GET unless it has a body. */
export async function deliver(
  url: string | undefined,
  request: { deadlineMs: number; query?: Record<string, string>; headers?: Record<string, string>; body?: string },
): Promise<Delivery> {
  if (url === undefined) throw new Error('Set switches.callbackUrl before pushing a callback.');
  const target = new URL(url);
  for (const [name, value] of Object.entries(request.query ?? {})) target.searchParams.set(name, value);
  try {
    const response = await fetch(target, {
      ...(request.body !== undefined && { method: 'POST', body: request.body }),
      headers: request.headers ?? {},
      redirect: 'manual',
      signal: AbortSignal.timeout(request.deadlineMs),
    });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    return { status: 0, text: String(error) };
  }
}

function element(name: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => element(name, item)).join('');
  if (isFields(value))
    return `<${name}>${Object.entries(value)
      .map((child) => element(...child))
      .join('')}</${name}>`;
  if (typeof value === 'string') return `<${name}><![CDATA[${value.replaceAll(']]>', ']]]]><![CDATA[>')}]]></${name}>`;
  return typeof value === 'number' || typeof value === 'bigint' ? `<${name}>${value}</${name}>` : '';
}

/** XML as WeChat writes it: strings in CDATA, numbers bare, and a list as a repeated tag. */
export function toXml(content: Fields): string {
  return element('xml', content);
}
