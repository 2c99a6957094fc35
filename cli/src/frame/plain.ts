/** Other people's text must not steer a terminal: control characters and direction overrides become visible. */
export function plain(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}
