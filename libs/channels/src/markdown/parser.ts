import MarkdownIt, { type StateBlock, type StateCore, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';

export const NESTING_MAX = 40;

/** Stars in a size, a count or a masked number: `30*40*50`, `500ml*12`, `138****5678`. Two may close a bold, as in `**Q1**2027`. */
const STARS_IN_NUMBER = /(?<=\d)(?!\*\*\d)\*+(?=\d)|(?<=[a-z])\*(?=\d)/iy;
/** A lone star after a word (`张*三`, `长*宽`), a power (`2**8`), a face (`^_^`), a mask that ends a clause (`王**、`), a drawl (`来啦~~快看`). */
const OPENS_NOTHING =
  /(?<=[\p{L}\p{N}])\*(?![*_]|(?<=\p{sc=Han}.)[A-Za-z])|(?<=\d)\*\*\d|\*\^|_(?![`~])[-\p{Sk}\p{Sm}]|[*_~]+[，。、；：！？）]|(?<=\p{sc=Han})~+\p{sc=Han}|~~~/uy;
/** A lone star inside a Chinese word or sum. */
const CLOSES_NOTHING = /(?<=[\p{sc=Han}\d])\*[\p{sc=Han}\d]/uy;

/**
 * CommonMark, less the rules that drop or change what people type as plain text: `[注]: 含税` is no link definition,
 * and a rule under a line makes no heading. Past `maxNesting` the parser drops text, so that limit lies beyond ours.
 */
export const parser = new MarkdownIt({ html: false, linkify: true, maxNesting: NESTING_MAX + 5 })
  .use(cjkFriendly)
  .disable(['reference', 'lheading']);
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.normalizeLinkText = (address) => address;

// CommonMark pairs them up as emphasis, and readers would get `304050`.
parser.inline.ruler.before('emphasis', 'stars_in_number', (state, silent) => {
  if (!matchesAt(STARS_IN_NUMBER, state.src, state.pos)) return false;
  if (!silent) state.pending += state.src.slice(state.pos, STARS_IN_NUMBER.lastIndex);
  state.pos = STARS_IN_NUMBER.lastIndex;
  return true;
});

parser.inline.State = class extends parser.inline.State {
  override scanDelims(start: number, canSplitWord: boolean): { can_open: boolean; can_close: boolean; length: number } {
    const run = super.scanDelims(start, canSplitWord);
    run.can_open &&= !matchesAt(OPENS_NOTHING, this.src, start);
    run.can_close &&= !matchesAt(CLOSES_NOTHING, this.src, start);
    return run;
  }
};

/** How a site that is handed the Markdown itself is likely to read it. */
export const standardParser = new MarkdownIt();

type BlockRule = (state: StateBlock, start: number, end: number, silent: boolean) => boolean;

// `~~~欢迎~~~` is an ornament, `>100元` a comparison, and Chinese after four spaces an indented paragraph.
skipOn('fence', /^~/);
skipOn('blockquote', /^>(?:=|_<|\d(?!\d*[.)] ))/);
skipOn('code', /^(?=[\d\P{ASCII}]).*\p{sc=Han}/u);

wrapBlockRule('table', (table) => (state, start, end, silent) => {
  const first = state.tokens.length;
  if (!table(state, start, end, silent)) return false;
  let typed: string[] = [];
  let column = 0;
  for (const [at, token] of state.tokens.slice(first).entries()) {
    if (token.type === 'tr_open') [typed, column] = [cellsOf(lineAt(state, token.map?.[0] ?? start)), 0];
    if (token.type !== 'inline') continue;
    // GFM drops the cells that a row has beyond its header's, so the last cell takes them in.
    column += 1;
    const surplus = state.tokens[first + at + 2]?.type === 'tr_close' ? typed.slice(column).filter(Boolean) : [];
    token.content = [token.content, ...surplus].join(' | ');
    // A cell has no other way to break a line.
    token.content = token.content.replace(/(`[^`]*`)|<br ?\/?>/gi, (_match, code?: string) => code ?? '\n');
  }
  return true;
});

parser.core.ruler.after('block', 'count_ones', countOnes);

/** A link's target that is no web address, as it was typed: in `[玫瑰](送你)` it is a part of the text. */
export function readableTarget(href: string): string {
  return parser.utils.lib.mdurl.decode(href).replace(/\p{Cc}/gu, ' ');
}

/** Items keep their typed numbers, except that `1.` on every item asks for them to be counted. */
function countOnes({ tokens }: StateCore): void {
  const lists: Token[][] = [];
  for (const token of tokens) {
    if (token.type === 'ordered_list_open') lists.push([]);
    if (token.type === 'list_item_open' && token.info) lists.at(-1)?.push(token);
    const items = token.type === 'ordered_list_close' ? lists.pop() : undefined;
    if (!items?.every(({ info }) => info === '1')) continue;
    for (const [index, item] of items.entries()) item.info = String(index + 1);
  }
}

function skipOn(name: string, line: RegExp): void {
  wrapBlockRule(
    name,
    (rule) => (state, start, end, silent) => !line.test(lineAt(state, start)) && rule(state, start, end, silent),
  );
}

function wrapBlockRule(name: string, wrap: (rule: BlockRule) => BlockRule): void {
  const rule = parser.block.ruler.__rules__.find((known) => known.name === name);
  if (!rule) throw new Error(`markdown-it has no block rule named ${name}.`);
  parser.block.ruler.at(name, wrap(rule.fn), { alt: rule.alt });
}

function lineAt({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  return src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line]);
}

function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

function matchesAt(sticky: RegExp, text: string, position: number): boolean {
  sticky.lastIndex = position;
  return sticky.test(text);
}
