const FULL_WIDTH_OFFSET = 0xfee0;

/**
 * A PostgreSQL regular expression for each word of a query. Chinese has no spaces, so a word matches anywhere. Each
 * character matches in either case and width, whatever the database's locale: `（v2）` finds `(V2)`.
 */
export function searchPatterns(query: string): string[] {
  const words = query.split(/\s+/).filter((word) => word !== '');
  return words.map((word) => word.replace(/./gsu, (typed) => `[${spellingsOf(typed).map(escaped).join('')}]`));
}

function spellingsOf(typed: string): string[] {
  const plain = typed.normalize('NFKC');
  const narrow = [plain, plain.toLowerCase(), plain.toUpperCase()].filter((form) => /^.$/su.test(form));
  const wide = narrow
    .filter((form) => /[!-~]/.test(form))
    .map((form) => String.fromCodePoint(form.charCodeAt(0) + FULL_WIDTH_OFFSET));
  return [...new Set([typed, ...narrow, ...wide])];
}

function escaped(character: string): string {
  return `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`;
}
