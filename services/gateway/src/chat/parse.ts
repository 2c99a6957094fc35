import type { ChatLanguage, TicketAction } from '@countersign/contracts';

export interface Assignment {
  readonly kind: 'assign';
  /** As mentioned: a chat user's id, or an actor's. */
  readonly executor?: string;
  readonly pool?: string;
  readonly acceptor?: string;
  readonly title: string;
  readonly description?: string;
  readonly criteria?: string[];
}

export interface Move {
  readonly kind: 'move';
  readonly action: TicketAction;
  readonly code: string;
  /** The reason or the evidence. */
  readonly text: string;
}

export type Request =
  | Assignment
  | Move
  | { readonly kind: 'status' | 'bind'; readonly code: string }
  | { readonly kind: 'list' | 'mine' | 'help' }
  | { readonly kind: 'unclear'; readonly lack: 'verb' | 'code' | 'assignment' | 'plain_move' };

/** The language is that of the command's word, where it has one. */
export type Parsed = Request & { readonly language?: ChatLanguage };

type Verb = TicketAction | 'assign' | 'status' | 'bind' | 'list' | 'mine' | 'help';

export const VERBS: readonly (readonly [Verb, string])[] = [
  ['assign', 'dispatch assign 派单 派给 指派'],
  ['list', 'list 列表 看板'],
  ['mine', 'mine inbox 我的 待办 我的待办'],
  ['status', 'status show 状态 进度 查询 查看'],
  ['start', 'start 开始 接单'],
  ['block', 'block 受阻 阻塞'],
  ['submit', 'submit done 提交 完成'],
  ['accept', 'accept approve 验收 通过 验收通过'],
  ['return', 'return reject 退回 驳回 打回 不通过 验收不通过'],
  ['dispatch', 'resume 重派'],
  ['cancel', 'cancel 取消'],
  ['close', 'close 关闭'],
  ['bind', 'bind 绑定'],
  ['help', 'help 帮助'],
];

const VERB_OF = new Map(VERBS.flatMap(([verb, words]) => words.split(' ').map((word) => [word, verb] as const)));
const TAKES_TEXT: readonly Verb[] = ['block', 'submit', 'return', 'cancel'];

/** A whole run of letters, so that neither "acceptance" nor "验收标准" is a command. */
const WORD = /^\/?([a-zａ-ｚ]+(?![-\w])|\p{Script=Han}+)/iu;
const SHORT_CODE = /^[#＃]?[TtＴｔ][-－–—]?([\d０-９]{1,15})(?![-\w０-９]|[.:/]\w)/u;
/** Such as OPS-101 or review:brief:20270105T010000Z:1. */
const OTHER_CODE = /^(?:(?:run|review):[^\s，。？！：]+|[A-Za-z]\w{0,63}-[\w-]{0,99}\d[\w-]{0,99}(?![\w-]|[./]\w))/u;
const ANY_CODE = /^[^\s，。？！：]+/u;
const SEPARATORS = /^[\s:：,，、]+/u;
const QUESTION = /^(?:了?(?:[吗么嘛]|没有?)[啊呀]?[?？]*|了?[?？]+)$/u;
const HANDLE = '([^\\s,，:：@＠]{1,128})';
const ASSIGNEE = new RegExp(`^(?:(?:to\\s|给)\\s*)?([@＠#＃])${HANDLE}`, 'iu');
const ACCEPTOR = new RegExp(`(?:验收人|\\bacceptor)[\\s:：]{0,9}[@＠]${HANDLE}`, 'iu');
const CRITERION = /^(?:验收标准|标准|criteria)\s{0,9}[:：]/iu;

const skipSeparators = (text: string): string => text.replace(SEPARATORS, '');

/** Reads a message to the bot. `about` is the ticket of the message that it replies to. */
export function parse(message: string, about?: string): Parsed {
  const text = skipSeparators(message).trim();
  if (text === '' || text === '?' || text === '？') return { kind: 'help' };
  const leading = takeCode(text);
  const afterCode = leading?.rest ?? text;
  const [typed = '', word = ''] = WORD.exec(afterCode) ?? [];
  const verb = VERB_OF.get(word.normalize('NFKC').toLowerCase());
  if (!verb) return leading ? { kind: 'status', code: leading.code } : { kind: 'unclear', lack: 'verb' };
  const rest = skipSeparators(afterCode.slice(typed.length));
  // Everyone is handed the English word with their code, so it says nothing of their language.
  if (verb === 'bind') return { kind: 'bind', code: rest };
  const language = /\p{Script=Han}/u.test(word) ? 'zh' : 'en';
  if (verb === 'list' || verb === 'mine' || verb === 'help') return { kind: verb, language };
  if (verb === 'assign') return { ...readAssignment(rest), language };

  const target = leading
    ? { ...leading, rest }
    : (takeCode(rest) ?? (about ? { code: about, rest } : takeAnyCode(rest)));
  if (!target) return { kind: 'unclear', lack: 'code', language };
  if (verb === 'status' || QUESTION.test(target.rest)) return { kind: 'status', code: target.code, language };
  if (TAKES_TEXT.includes(verb)) return { kind: 'move', action: verb, code: target.code, text: target.rest, language };
  // "accept T-1 once the tests pass" is no acceptance.
  if (!/^[.。!！]*$/u.test(target.rest)) return { kind: 'unclear', lack: 'plain_move', language };
  return { kind: 'move', action: verb, code: target.code, text: '', language };
}

function takeCode(text: string): { code: string; rest: string } | undefined {
  const short = SHORT_CODE.exec(text);
  const [typed] = short ?? OTHER_CODE.exec(text) ?? [];
  if (!typed) return undefined;
  return { code: short ? `T-${short[1]?.normalize('NFKC')}` : typed, rest: skipSeparators(text.slice(typed.length)) };
}

function takeAnyCode(text: string): { code: string; rest: string } | undefined {
  const [code] = ANY_CODE.exec(text) ?? [];
  return code && !code.includes('://') ? { code, rest: skipSeparators(text.slice(code.length)) } : undefined;
}

function readAssignment(text: string): Request {
  const [typed = '', mark = '', assignee] = ASSIGNEE.exec(text) ?? [];
  const body = text.slice(typed.length);
  const [title, ...lines] = skipSeparators(body.replace(ACCEPTOR, ''))
    .split('\n')
    .map((line) => line.trim());
  if (!assignee || !title) return { kind: 'unclear', lack: 'assignment' };
  const criteria = lines.filter((line) => CRITERION.test(line)).map((line) => line.replace(CRITERION, '').trim());
  const description = lines
    .filter((line) => !CRITERION.test(line))
    .join('\n')
    .trim();
  return {
    kind: 'assign',
    ...('#＃'.includes(mark) ? { pool: assignee } : { executor: assignee }),
    acceptor: ACCEPTOR.exec(body)?.[1],
    title: title.replace(/[,，;；]$/u, ''),
    description: description || undefined,
    criteria: criteria.some(Boolean) ? criteria.filter(Boolean) : undefined,
  };
}
