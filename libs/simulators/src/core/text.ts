import { randomBytes } from 'node:crypto';

export const KB = 1024;
export const MB = 1024 * KB;

/** The longest run of whole characters that fits in `max` UTF-8 bytes. */
export function cutBytes(text: string, max: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(max)).read);
}

export function characterCount(text: string): number {
  return Array.from(text).length;
}

export function cutCharacters(text: string, max: number): string {
  return Array.from(text).slice(0, max).join('');
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? '');
}

export function unique(values: string[]): string[] {
  return [...new Set(values)];
}

export function lines(...parts: string[]): string {
  return parts.filter(Boolean).join('\n');
}

export function lacksKeyword(text: string, keywords: string[]): boolean {
  return keywords.length > 0 && !keywords.some((keyword) => text.includes(keyword));
}

export function randomId(prefix = ''): string {
  return prefix + randomBytes(16).toString('hex');
}
