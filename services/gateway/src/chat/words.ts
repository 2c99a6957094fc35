import type { ChatLanguage, CommandRefusalCode, TicketStatus } from '@countersign/contracts';

const en = {
  status: {
    draft: 'Draft',
    dispatched: 'Dispatched',
    in_progress: 'In progress',
    submitted: 'Submitted',
    accepted: 'Accepted',
    closed: 'Closed',
    blocked: 'Blocked',
    returned: 'Returned',
    cancelled: 'Cancelled',
  } satisfies Record<TicketStatus, string>,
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
  cut: (code: string): string => `… Only the start is shown. Read it whole with: countersign task view ${code}`,
  yourMove: 'It is your move.',
  reviewRequest: 'This post waits for your approval.',
  notice: { reminder: 'Reminder', escalation: 'Escalated to you' },
  cause: {
    deadline: 'this step is late.',
    due: 'the due time has passed.',
    rounds: 'it has gone back and forth too often.',
  },
  howToJudge: (code: string): string => `Tell the bot "accept ${code}", or "return ${code}" and a reason.`,
  nothingOpen: 'No open tickets.',
  more: 'There are more; `countersign task list --open` lists them all.',
  bound: (actor: string): string => `You are ${actor} here now. Send "help" to see what I can do.`,
  badCode: 'That code is wrong, used or expired. Get a new one with `countersign chat-code create`.',
  stranger: (user: string): string =>
    `I do not know you (${user}), so nothing was changed. Run \`countersign chat-code create\`, or ask an admin for a code, and send me "bind CODE" in a direct chat.`,
  unbound: (who: string): string => `${who} is neither an actor nor bound to one. They can send me "bind CODE".`,
  notFound: (code: string): string => `There is no ticket ${code}. Send "list" to see the open ones.`,
  stale: (code: string): string => `${code} has moved since you saw it, so nothing was changed. Look at it again.`,
  working: 'Working on it. If the card does not change, press again.',
  held: (names: string, code?: string): string =>
    code
      ? `Stored ${names}. Send "submit ${code}" to hand it in as evidence.`
      : `Stored ${names}. It becomes evidence of the next ticket that you submit within an hour.`,
  noFile: (cause: string): string => `I could not store the file, so nothing was changed. ${cause}`,
  unclear: {
    verb: 'I did not understand that. Send "help" to see what I can do.',
    code: 'Which ticket? Add its code, such as T-12, or reply to its card.',
    assignment: 'Name who does it and what, such as: dispatch @bob Write the weekly report',
    plain_move: 'Nothing was changed. To make this move, send only the word and the code, such as: accept T-12',
  },
  /** For any other refusal, the ledger's own message is shown. */
  refusal: {
    evidence_required: 'A submission needs evidence. Add a link or a note after the code, or send a file first.',
    reason_required: 'Give a reason.',
  } as Partial<Record<CommandRefusalCode, string>>,
  refused: (message: string): string => message,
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
  status: {
    draft: '草稿',
    dispatched: '已派单',
    in_progress: '进行中',
    submitted: '已提交',
    accepted: '已验收',
    closed: '已关闭',
    blocked: '受阻',
    returned: '退回',
    cancelled: '已取消',
  },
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
  cut: (code) => `……仅显示开头。查看全文：countersign task view ${code}`,
  yourMove: '轮到你了。',
  reviewRequest: '这篇内容等你审核。',
  notice: { reminder: '提醒', escalation: '已升级给你' },
  cause: { deadline: '当前环节已超时。', due: '已过截止时间。', rounds: '来回次数已达上限。' },
  howToJudge: (code) => `请对机器人说“验收 ${code}”，或“退回 ${code} 原因”。`,
  nothingOpen: '没有未完成的工单。',
  more: '还有更多，可用 `countersign task list --open` 查看全部。',
  bound: (actor) => `已绑定为 ${actor}。发送“帮助”查看用法。`,
  badCode: '绑定码有误、已用过或已过期。请用 `countersign chat-code create` 重新获取。',
  stranger: (user) =>
    `你（${user}）尚未绑定，未做任何更改。请运行 \`countersign chat-code create\` 或向管理员索取绑定码，再私聊我发送“绑定 绑定码”。`,
  unbound: (who) => `${who} 不是成员，也尚未绑定。请对方私聊我发送“绑定 绑定码”。`,
  notFound: (code) => `没有工单 ${code}。发送“列表”查看未完成的工单。`,
  stale: (code) => `${code} 在你查看之后已有变化，未做任何更改。请重新查看。`,
  working: '正在处理。如果卡片没有变化，请再点一次。',
  held: (names, code) =>
    code
      ? `已保存 ${names}。发送“提交 ${code}”即可作为证据提交。`
      : `已保存 ${names}。一小时内你提交的下一个工单会带上它作为证据。`,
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
    not_independent: '执行过这个工单的人不能验收它，验收人也不能执行它。',
    not_your_move: '这一步不该由你来做。',
    wrong_state: '工单当前的状态不允许这一步。',
    waiting_on_others: '它依赖的工单还没有验收，暂时不能开始。',
  },
  refused: (message) => `未能执行：${message}`,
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
