import { targetsIn } from '@countersign/channels/markdown';

const LATIN_OR_DIGIT = /[\p{sc=Latin}\d]/u;
/** An address in prose, or the target of a Markdown link that names a host or a scheme in any other way. */
const LINK =
  /(?:https?:\/\/|(?<![a-z\d])www\.|(?<=\](?:\(|:) ?<?)(?:\/\/|&|[a-z][a-z+.-]{1,20}:))[^\s<>"'`()[\]\\，。；：！？、（）【】《》“”]+/gi;
const SHINGLE_CHARS = 3;

/** Whatever the case, width, spacing, emphasis or invisible characters. A Latin word counts only whole. */
export function findBanned(text: string, words: readonly string[]): string[] {
  if (words.length === 0) return [];
  const plain = plainForm(text);
  return words.filter((word) => holdsWord(plain, plainForm(word)));
}

function plainForm(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{Default_Ignorable_Code_Point}*_~`\\]/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '')
    .trim();
}

function holdsWord(text: string, word: string): boolean {
  const joins = (a = '', b = ''): boolean => LATIN_OR_DIGIT.test(a) && LATIN_OR_DIGIT.test(b);
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    if (!joins(text[at - 1], word[0]) && !joins(word.at(-1), text[at + word.length])) return true;
  }
  return false;
}

/** Links in a text that its writer was never shown: invented, or built to carry data away. */
export function findUnknownLinks(text: string, shown: readonly string[]): string[] {
  const given = shown.flatMap(linksIn);
  const known = new Set(given.map(asciiPart));
  const unknown = linksIn(text)
    .map(asciiPart)
    .filter((link) => !known.has(link));
  if (unknown.length > 0) return [...new Set(unknown)];
  // A link can start like a known one and lead elsewhere, as `https://known.example'@other.example` does.
  const hosts = new Set([...given, ...known].map((link) => hostOf(link.replace(/^www\./i, 'https://$&'))));
  return [...new Set(targetsIn(text))].filter((target) => hostOf(target) && !hosts.has(hostOf(target)));
}

function linksIn(text: string): string[] {
  return text.match(LINK) ?? [];
}

/** Prose runs on from a link with no space in Chinese, so a link is compared only as far as it is ASCII. */
function asciiPart(link: string): string {
  return /^[!-~]*[\w=%#&+@$-]/.exec(link)?.[0] ?? link;
}

function hostOf(link: string): string | undefined {
  return URL.parse(link)?.host;
}

/** From 0 to 1: the share of three-character runs that two texts have in common (Dice's coefficient). */
export function similarityTo(text: string): (other: string) => number {
  const own = shinglesOf(text);
  return (other) => {
    const theirs = shinglesOf(other);
    return (2 * [...own].filter((shingle) => theirs.has(shingle)).length) / (own.size + theirs.size);
  };
}

function shinglesOf(text: string): Set<string> {
  const letters = plainForm(text).replace(/[^\p{L}\p{N}]/gu, '');
  const length = Math.max(letters.length - SHINGLE_CHARS + 1, 1);
  return new Set(Array.from({ length }, (_, at) => letters.slice(at, at + SHINGLE_CHARS)));
}
