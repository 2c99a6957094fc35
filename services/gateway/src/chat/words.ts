import { refusalInChinese, type ChatLanguage, type CommandRefusalCode } from '@countersign/contracts';

const en = {
  label: {
    requester: 'Requester',
    executor: 'Executor',
    acceptor: 'Acceptor',
    pool: 'Pool',
    due: 'Due',
    waiting: 'Waiting on',
    criteria: 'Criteria',
    evidence: 'Evidence',
    reason: 'Reason',
  },
  button: { start: 'Start', accept: 'Accept', return: 'Return' },
  colon: ': ',
  emptyPool: 'Nobody in its pool can start it. Reassign it if the name is mistyped, or have an admin add a member.',
  reasonPrompt: 'What must change?',
  moveOf: (owner: string): string => `${owner}'s move`,
  cut: (code: string): string =>
    `… Only the start is shown. Read it whole in the console, or with: countersign task view ${code}`,
  yourMove: 'It is your move.',
  reviewRequest: 'This post waits for your approval.',
  notice: { reminder: 'Reminder', escalation: 'Escalated to you' },
  cause: {
    deadline: 'this step is late.',
    due: 'the due time has passed.',
    rounds: 'it has gone back and forth too often.',
  },
  howToJudge: (code: string): string => `Tell the bot "accept ${code}", or "return ${code}" and a reason.`,
  empty: { list: 'No open tickets.', mine: 'Nothing waits for you.' },
  more: 'There are more; the console lists them all.',
  bound: (actor: string): string => `You are ${actor} here now. Send "help" to see what I can do.`,
  badCode: 'That code is wrong, used or expired. Get a new one under "Chat bot" in the console.',
  stranger: (user: string): string =>
    `I do not know you (${user}), so nothing was changed. Get a code under "Chat bot" in the console, or from an admin, and send me "bind CODE" in a direct chat.`,
  unbound: (who: string): string => `${who} is neither an actor nor bound to one. They can send me "bind CODE".`,
  notFound: (code: string): string => `There is no ticket ${code}. Send "list" to see the open ones.`,
  stale: (code: string): string => `${code} has moved since you saw it, so nothing was changed. Look at it again.`,
  working: 'Working on it. If the card does not change, press again.',
  held: (names: string, code?: string): string =>
    code
      ? `Stored ${names}. Send "submit ${code}" to hand it in as evidence.`
      : `Stored ${names}. It becomes evidence of the next ticket that you submit within an hour.`,
  tooManyFiles: (most: number): string =>
    `A submission takes ${most} files at most, so nothing was submitted. Send fewer, or one archive, and submit again.`,
  noFile: (cause: string): string => `I could not store the file, so nothing was changed. ${cause}`,
  unclear: {
    verb: 'I did not understand that. Send "help" to see what I can do.',
    code: 'Which ticket? Add its code, such as T-12, or reply to its card.',
    assignment: 'Name who does it and what, such as: dispatch @bob Write the weekly report',
    plain_move: 'Nothing was changed. To make this move, send only the word and the code, such as: accept T-12',
  },
  /** Refusals whose remedy is particular to a chat. */
  refusal: {
    evidence_required: 'A submission needs evidence. Add a link or a note after the code, or send a file first.',
    reason_required: 'Give a reason.',
  } as Partial<Record<CommandRefusalCode, string>>,
  /** The ledger's message is English. Any other language gives the gist of its code first. */
  refused: ({ message }: { code: string; message: string }): string => message,
  help: `Mention me, then:
dispatch @someone TITLE, optionally with: acceptor @someone
list · mine · status T-12
start T-12 · block T-12 REASON
submit T-12 LINK or NOTE; send files first, as a reply to the card or in a direct chat
accept T-12 · return T-12 REASON
resume T-12 · cancel T-12 REASON · close T-12
bind CODE
中文请发送“帮助”。`,
};

const zh: typeof en = {
  label: {
    requester: '发起人',
    executor: '执行人',
    acceptor: '验收人',
    pool: '任务池',
    due: '截止',
    waiting: '等待',
    criteria: '验收标准',
    evidence: '证据',
    reason: '原因',
  },
  button: { start: '开始', accept: '验收通过', return: '退回' },
  colon: '：',
  emptyPool: '任务池里没有人能认领。名称写错了请改派，否则请管理员添加成员。',
  reasonPrompt: '退回原因：需要改什么？',
  moveOf: (owner) => `轮到 ${owner}`,
  cut: (code) => `……仅显示开头。全文请在控制台查看，或运行 countersign task view ${code}`,
  yourMove: '轮到你了。',
  reviewRequest: '这篇内容等你审核。',
  notice: { reminder: '提醒', escalation: '已升级给你' },
  cause: { deadline: '当前环节已超时。', due: '已过截止时间。', rounds: '来回次数已达上限。' },
  howToJudge: (code) => `请对机器人说“验收 ${code}”，或“退回 ${code} 原因”。`,
  empty: { list: '没有未完成的工单。', mine: '没有等你处理的工单。' },
  more: '还有更多，请在控制台查看全部。',
  bound: (actor) => `已绑定为 ${actor}。发送“帮助”查看用法。`,
  badCode: '绑定码有误、已用过或已过期。请在控制台的“聊天机器人”页重新获取。',
  stranger: (user) =>
    `你（${user}）尚未绑定，未做任何更改。请在控制台的“聊天机器人”页或向管理员获取绑定码，再私聊我发送“绑定 绑定码”。`,
  unbound: (who) => `${who} 不是成员，也尚未绑定。请对方私聊我发送“绑定 绑定码”。`,
  notFound: (code) => `没有工单 ${code}。发送“列表”查看未完成的工单。`,
  stale: (code) => `${code} 在你查看之后已有变化，未做任何更改。请重新查看。`,
  working: '正在处理。如果卡片没有变化，请再点一次。',
  held: (names, code) =>
    code
      ? `已保存 ${names}。发送“提交 ${code}”即可作为证据提交。`
      : `已保存 ${names}。一小时内你提交的下一个工单会带上它作为证据。`,
  tooManyFiles: (most) => `一次最多提交 ${most} 个文件，本次未提交。请重新发送较少的文件或一个压缩包，再提交。`,
  noFile: (cause) => `文件保存失败，未做任何更改。${cause}`,
  unclear: {
    verb: '没看懂。发送“帮助”查看用法。',
    code: '是哪个工单？请写上编号（如 T-12），或回复它的卡片。',
    assignment: '请写明谁来做、做什么，例如：派单 @小李 整理周报',
    plain_move: '未做任何更改。如要执行，请只发送指令和编号，例如：验收 T-12',
  },
  refusal: {
    evidence_required: '提交需要证据：请在编号后写上链接或说明，或先发送文件。',
    reason_required: '请写明原因。',
    executor_is_acceptor: '执行人不能同时是验收人。请加上“验收人 @某人”。',
  },
  refused: ({ code, message }) => `${refusalInChinese(code) ?? '未能执行。'}\n${message}`,
  help: `@我，然后：
派单 @某人 标题，可加：验收人 @某人
列表 · 我的 · 状态 T-12
开始 T-12 · 受阻 T-12 原因
提交 T-12 链接或说明；文件请先回复卡片或私聊发给我
验收 T-12 · 退回 T-12 原因
重派 T-12 · 取消 T-12 原因 · 关闭 T-12
绑定 绑定码
For English, send "help".`,
};

export const WORDS: Readonly<Record<ChatLanguage, typeof en>> = { en, zh };
