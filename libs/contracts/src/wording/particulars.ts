/** The sentences that an operator meets most, as the services word them. They name what a code's advice cannot. */
// prettier-ignore
const PARTICULARS: readonly (readonly [RegExp, string])[] = [
  // Fields and cells
  [/(?<=^|: )(?:is required|must not be blank|it is empty[^;]*)/g, '不能为空'],
  [/must be 1 to 64 letters[^;]*/g, '只能用文字、数字和 _ . @ -，不能有空格，最多 64 个字'],
  [/must be one of: /g, '只能是以下之一：'],
  [/Invalid URL/g, '须是以 http:// 或 https:// 开头的完整地址'],
  [/Invalid input: expected int, received number/g, '须是整数'],
  [/Too big: expected string to have <=(\d+) characters/g, '最多 $1 个字'],
  [/Too big: expected number to be <=(\d+)/g, '不能大于 $1'],
  [/Too small: expected number to be >=(\d+)/g, '不能小于 $1'],
  [/Too small: expected array to have >=1 items/g, '请至少选择一项'],
  [/(".{0,200}") is not a (?:date|time)[^.]*\. Write it like (.*)\./g, '$1 不是有效的时间，请写成 $2 这样'],
  [/row (\d+) has (".*") too\. Give each its own\./g, '$2 与第 $1 行重复'],
  [/(?<!\S)\S+Z has passed\. Give a time to come\./g, '这个时间已经过去'],
  [/The channel (".*?") does not exist\. Save it first\./g, '没有标识为 $1 的渠道'],
  [/\.? Nothing was saved\.$/g, ''],
  [/there is no person (".*?")\. Name an actor of the kind human\./g, '成员中没有 $1 这个人，审稿人不能是智能体或上游系统'],
  [/there is no actor (".*?"), or it is disabled\. Name another\./g, '成员 $1 不存在或已停用'],
  [/Cannot use the cron expression (".*?"): /g, '无法使用 $1：'],
  [/Invalid value for minute: (\S+)\./g, '分钟不能是 $1。'],
  [/Invalid value for hour: (\S+)\./g, '小时不能是 $1。'],
  [/write five fields \(minute hour .*@daily\./g, '须有 5 到 7 段，用空格分开。'],

  // Templates
  [/undefined variable: (.*?), line:(\d+), col:\d+\./g, '第 $2 行的变量“$1”不存在。'],
  [/undefined filter: (.*?), line:(\d+), col:\d+\./g, '第 $2 行的过滤器“$1”不存在。'],
  [/(?:output|tag) (.*?) not closed, line:(\d+), col:\d+\./g, '第 $2 行的 $1 没有闭合。'],
  [/ ?Correct it; the variables are ([\w, ]+)\./g, '可用的变量：$1。'],

  // The gate
  [/The post could not go out\. /g, ''],
  [/It uses banned words \((".*?")\)\. Reword it\./gs, '用到的违禁词：$1。'],
  [/It has an unfilled placeholder \((".*?")\)\. Fill it in or remove it\./gs, '未填写的占位符：$1。'],
  [/It holds reasoning or talk about the task \((".*?")\)\. Leave only the post\./gs, '像思考过程的文字：$1。'],
  [/It reads as an error or a refusal \((".*?")\)\. Write the post itself\./gs, '像报错的文字：$1。'],
  [/It links to what is in neither the brief nor a source \((.*?)\)\. Remove the link\./g, '请删去这些链接：$1。'],
  [/It nearly repeats the post of slot (\S+)\. Say something new\./g, '与时段 $1 的内容几乎相同。'],
  [/It has no text\. Write the post\./g, '没有正文。'],
  [/It has no title\. Give it one\./g, '没有标题。'],
  [/It is longer than (\d+) characters\. Shorten it\./g, '超过了 $1 个字。'],

  // Channels and alerts
  [/The channel (".*?") fails its check\./g, '渠道 $1 没有通过检查。'],
  [/The channel (".*?") is disabled\. Enable it first\./g, '渠道 $1 已停用，请先启用。'],
  [/Could not connect to (\S+) \((\w+)\)\./g, '连接不上 $1（$2）。'],
  [/The receiver answered HTTP (\d+)\./g, '接收方返回了 HTTP $1。'],
  [/Check url and secret: the receiver must answer each POST, a ping too, with a 2xx status\./g, '请核对地址和密钥：接收方须对每个 POST（包括 ping）返回 2xx。'],
  [/These runs would fail: /g, '以下发布将会失败：'],
  [/The post of (".*?") on (".*?") failed, but may be live\./g, '计划 $1 在渠道 $2 发布失败，但可能已经发出。'],
  [/The post of (".*?") on (".*?") failed\./g, '计划 $1 在渠道 $2 发布失败。'],
  [/The post of (".*?") on (".*?") was skipped\./g, '计划 $1 在渠道 $2 的发布被跳过。'],
  [/The platform showed no proof of the post in time\./g, '平台没有按时给出发布证明。'],
  [/Look on the platform before you send it again\./g, '重新发送前，请先到平台上查看。'],
];

/** A service's text, with the sentences known here in Chinese. Any other stays in English. */
export function particularsInChinese(message: string): string {
  return PARTICULARS.reduce((text, [english, chinese]) => text.replace(english, chinese), message);
}
