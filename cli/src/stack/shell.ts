/** The text as one word of a shell command. */
export function shellWord(text: string): string {
  return /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The command as this user can type it: a checkout has no `countersign` on its path. */
export function program(): string {
  const script = process.argv[1] ?? '';
  return script.endsWith('.js') ? `node ${shellWord(script)}` : 'countersign';
}
