/** What gives away a text that is no post. Each is narrow, since a false alarm costs a post. */
export interface Signs {
  readonly inAnyText: readonly RegExp[];
  /** A person may write these on purpose. */
  readonly inModelText: readonly RegExp[];
}

export const ERROR_TEXT: Signs = {
  inAnyText: [/^[{[]\s*\{?\s*"(error|errcode|error_code|errmsg)"\s*:/, /^Traceback \(most recent call last\)/],
  inModelText: [
    /^[^\p{L}\p{N}]{0,4}([\w.]{0,60}(error|exception)( code)?|错误|请求失败|调用失败|生成失败)\s?[:：\]]/iu,
    /^(HTTP[/\d.]* )?[45]\d\d:? (Bad|Unauthorized|Forbidden|Not Found|Too Many|Internal|Service|Gateway)/i,
    /^(an? (unexpected |internal )?error (has )?occurred|internal server error|rate limit (reached|exceeded)|request (failed|timed out)|something went wrong|the server is (busy|overloaded))/i,
    /^(服务器?|系统|网络)(繁忙|错误|异常|开小差)[，,。.！!]/,
    /^<(!doctype html|html)\b/i,
    /^((I['’]m|I am) (so |very )?sorry|sorry|I apologi[sz]e|unfortunately)\b.{0,60}\bI (can['’]?t|cannot|could(n['’]t| not)|(am|was) (unable|not able)|do(n['’]t| not) have)/i,
    /^I(['’]m unable to| am unable to| can['’]t| cannot) (help|assist|comply|fulfil|provide|write|generate|access|find)/i,
    /^(你好，)?(很|非常|十分)?(抱歉|对不起)[，,。！].{0,40}我(暂时|目前|还)?(无法|不能|没有|没能|未能)/,
    /\bas an AI( language model|,| assistant)|作为一?[个名]? ?(AI|人工智能) ?(语言模型|助手|模型|[，,])/i,
  ],
};

export const REASONING: Signs = {
  inAnyText: [/<\/?(think|thinking|reasoning|tool_call|function_calls?)>|◁\/?think▷|<[|｜][^<>\n]{1,40}[|｜]>/i],
  inModelText: [
    /^((okay|ok|alright|hmm|so|first)[,.] )*(the user (wants|asks|asked|is asking|has asked|needs)|let me think|let['’]s think step|I need to (write|draft|search|figure))/i,
    /^((好的?|嗯|首先)[，,。])*(用户(想要|希望|要求|让我|需要我|想让我)|我(现在)?需要(帮用户|根据用户|先|写|撰写)|让我(先|来)?(想|思考|分析))/,
    /^[\s#*【]{0,6}(thought|thinking process|final answer|思考过程|推理过程|最终答案)\**[:：】]/im,
    /^((sure|certainly|of course)[,!.] )?here(['’]s| is) (the|a|your) (revised |corrected |updated |final )?(post|draft|article|version)\b[^\n]{0,80}:\n/i,
    /^(好的|当然)[，,！!](以下是|下面是|这是)[^\n]{0,60}[:：]\n/,
  ],
};

export const PLACEHOLDER: Signs = {
  inAnyText: [
    /\[object Object\]|\$\{\w[\w.]{0,40}\}|lorem ipsum/i,
    /\[(insert|placeholder|todo|tbd)\b[^\]\n]{0,60}\](?!\()/i,
    /[[【（(](待补充|待填写|待填|(在?此处|在此|请)(插入|填写|填入)[^\]】）)\n]{0,30})[\]】）)]/,
  ],
  inModelText: [
    /\{\{[^{}\n]{0,80}\}\}|\{%[^{}\n]{0,80}%\}|\{[a-z_]{2,40}\}/,
    /\[(your [^\]\n]{1,40}|(company|product|brand)( name)?|name|date|link|url)\](?![([:])/i,
    /\[(公司|产品|品牌|活动)?(名称|姓名|日期|链接)\](?!\()/,
    /(?<![a-z])(X{1,2}月X{1,2}[日号]|XX+ ?[年月日元%])|XX(公司|产品|品牌)/i,
  ],
};

const CODE = /^(```|~~~)[^]*?(?:^\1|(?![^]))|`[^`\n]*`/gm;
const CODE_MARKS = /^(```|~~~).*|`/gm;
const OPENING_MARKUP = /^(#+ .*\n)?[\s>*_]*/;

/** The first sign in a text, outside its code. A model may dress one up: below a heading, in bold, or as all code. */
export function findSign({ inAnyText, inModelText }: Signs, text: string, byModel: boolean): string | undefined {
  const prose = text.replace(CODE, ' ').trim();
  const bare = (byModel && (prose || text.replace(CODE_MARKS, '').trim()).replace(OPENING_MARKUP, '')) || prose;
  for (const sign of byModel ? [...inAnyText, ...inModelText] : inAnyText) {
    const found = (sign.exec(prose) ?? sign.exec(bare))?.[0];
    if (found) return found.trim();
  }
  return undefined;
}
