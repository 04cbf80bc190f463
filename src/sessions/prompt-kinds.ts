/** What kind of thing a prompt is, by its words alone, in English and Chinese. */

/** A prompt says what it is about at its start. */
export const OPENING_CHARS = 300
/** A longer prompt says something of its own, whatever its words. */
const MAX_FORMULA_CHARS = 120
const SHORT_QUESTION_BYTES = 240

const words = (english: string, chinese: string): RegExp =>
  new RegExp(`\\b(?:${english.trim().split(/\s+/).join('|').replaceAll('_', '\\s+')})\\b|${chinese}`, 'gi')

const GREETING = words(
  `hi hello hey there yo ping good_(?:morning|afternoon|evening|night) morning how_are_you who_are_you
   are_you_(?:still_)?(?:there|here|working|alive) anyone bye ^test(?:ing)?[.!?]*$`,
  '你好|您好|哈喽|嗨|早上好|下午好|晚上好|早安|晚安|在吗|在不在|在么|你是谁|再见|^测试(?:一下)?[。！]?$|[喂早]',
)
const THANKS = words(
  `thanks? thx ty cheers (?:a_lot|so_much|very_much) good great nice cool perfect awesome lgtm got_it that['’]?s_all
   sounds looks job`,
  '非常感谢|谢谢你?|多谢|感谢|辛苦|收到|明白|不错|很好|太好|没问题|搞定',
)
const ASSENT = words(
  `ok(?:ay)? k y yes yep yup yeah sure right fine done agreed go_(?:for_it|a?head) do_(?:it|that|so) retry
   try_(?:it_)?again again (?:it|that)_works next go`,
  '好的|就?这样|执行|完成|确认|同意|可以|是的|重试|再试(?:一次|一下|试)?|下一步|开始|[好行嗯对是]',
)
const CONTINUE = words(
  `continu(?:e|ing|ation) carry(?:ing)?_on go_on keep_(?:going|on|at_it|working) resum(?:e|ing)(?=[.!?]*$|_(?:the|our|my|work|where|from|prev|last|task))
   proceed(?:ing)? pick(?:ing)?_(?:(?:it|this|that|things)_)?(?:back_)?up (?:get_|go_|going_)?back_to finish(?:_up)?
   where_(?:were_we|was_i|are_we|did_we_(?:leave_off|stop|get_to)|(?:we|you|i)_(?:left_off|stopped|were))
   what(?:['’]s|_is)_(?:next|left) what_(?:were_we|was_i)_(?:doing|working_on) as_(?:planned|before)`,
  '继续|繼續|接着|接著|接上|接续|回到|往下|(?:做|干|聊|进行|说)?到哪(?:里|儿|一?步)?|做完',
)
/** These point at work without saying which. */
const VAGUE = words(
  `previous(?:ly)? prior last earlier yesterday(?:['’]s)? time sessions? chats? conversations? work(?:ing)? tasks? rest remaining
   unfinished incomplete pending ongoing current steps? todos? progress request(?:s|ed)? users? asks? what were doing
   from with where off up in on of to for left stuff things? all any my our your new untitled`,
  '上一?[次个回轮]|之前|先前|此前|以前|刚才|刚刚|昨天|前面|当前|[未没]完成?|没做完|剩[下余]|待办|任务|工作|会话|对话|话题|进度|内容|地方|用户|请求|要求|处理|推进|开发|进行|下去|那个|这个|[从干搞弄写活事儿新]',
)
const GLUE = words(
  `n no nope please pls let['’]?s now then and just so a an the it this that we you i can could as well too also`,
  '然后|现在|一下|帮我|麻烦|我们|顺便|直接|[哦噢吧啊呀了请做来的把呢吗并再先就都也和去啦哈你我]',
)
const GIT_CHORE = words(
  `git_(?:add|commit|push|pull|status|diff|log)(?:_-{1,2}[\\w-]+|_\\.)* com+i?t+(?:ing)? push(?:ing)? amend stage pull_(?:the_)?latest
   (?:open|create|make|raise)_(?:a_|the_)?(?:pr|pull_request|commit) update_(?:the_)?@?changelog(?:\\.md)?`,
  '^/[\\w:-]+$|提交|推送|推上去|推到|拉取|(?:创建|发|提|开)一?个? ?PR|更新 ?changelog',
)
const OTHER_CHORE = words(
  `(?:re-?)?run_(?:all_)?(?:the_)?(?:unit_)?(?:tests?|lint(?:er)?|build|formatter|checks?) format_(?:the_)?code
   (?:fix|do|apply|implement|address|resolve)_(?:all_(?:of_)?)?(?:it|them|these|those|this|that|both|all|everything)
   all_(?:of_them|two|three|four|five) what_do_you_think what(?:['’]s|_is)_your_(?:opinion|suggestion|advice) follow_your_(?:suggestion|advice|plan)s?`,
  '(?:跑|运行)一?[下遍]?(?:单元)?(?:测试|单测)|格式化|(?:全部?|都|一起)(?:修复|修改|[修改])[掉好]?|^(?:修复|[修改])[掉好]?|你(?:觉得|认为)(?:呢|怎么样|如何)|你怎么看|按照?你(?:说的|的(?:建议|方案))[办改]?',
)
/** "Commit the sample file", with nothing else asked for. "Commit hooks fail" is no such thing. */
const PLAIN_GIT_CHORE =
  /^(?:(?:ok|now|please|only|just|let['’]?s)\W+)*(?:commit|push) (?:the|this|these|it|my|your|all|only|with|to) (?!.*(?:\b(?:and|then|but)\b|[,;.] ))/i
/** What a chore is done to. */
const CHORE_OBJECT = words(
  'changes? changed code everything them these those recent origin remote main master branch github issues? message first',
  '代码|改动|修改|更改|变更|远[程端]|仓库|分支|所有|全部|这些|它们|问题|上去|一?下|到',
)

const has = (pattern: RegExp, text: string): boolean => text.search(pattern) >= 0

/** Whether nothing is left of the text but signs, once these words are taken out. */
function isOnly(text: string, ...vocabularies: RegExp[]): boolean {
  if (text.length > MAX_FORMULA_CHARS) return false
  return !/[\p{L}\p{N}]/u.test(vocabularies.reduce((rest, pattern) => rest.replace(pattern, ' '), text.trim()))
}

/** `assent` includes "continue". `none` has no words, as a prompt that is only an image. */
export type PromptKind = 'none' | 'greeting' | 'thanks' | 'assent' | 'git chore' | 'chore' | 'request'

export function kindOf(prompt: string): PromptKind {
  const text = prompt.trim()
  if (text.length > MAX_FORMULA_CHARS) return 'request'
  if (isOnly(text)) return 'none'
  const polite = [THANKS, GREETING, ASSENT]
  for (const [kind, chore] of [['chore', OTHER_CHORE] as const, ['git chore', GIT_CHORE] as const]) {
    if (has(chore, text) && isOnly(text, GIT_CHORE, OTHER_CHORE, CHORE_OBJECT, CONTINUE, ...polite, VAGUE, GLUE))
      return kind
  }
  if (PLAIN_GIT_CHORE.test(text)) return 'git chore'
  if (has(CONTINUE, text)) return isOnly(text, CONTINUE, VAGUE, ...polite, GLUE) ? 'assent' : 'request'
  if (!isOnly(text, GREETING, ...polite, GLUE)) return 'request'
  return has(GREETING, text) ? 'greeting' : has(THANKS, text) ? 'thanks' : 'assent'
}

export const asksToContinue = (text: string): boolean => has(CONTINUE, text)

const CLAUSE_END = /[,.;:!?](?:\s|$)|[，。；：！？\n]| (?:and|then|but|by) |然后|顺便/

/** The clause that asks to continue, which says with what: "continue the billing work, and add a test". */
export const continuingClause = (prompt: string): string | undefined =>
  prompt.slice(0, OPENING_CHARS).split(CLAUSE_END).find(asksToContinue)

/** The text without the words that could stand in a prompt about any work. */
export const withoutFormulas = (text: string): string =>
  [CONTINUE, GIT_CHORE, OTHER_CHORE].reduce((rest, pattern) => rest.replace(pattern, ' '), text)

/** True of "Continue previous task" and 继续之前的工作, which is what a model makes of a bare "continue". */
export const isEmptyTitle = (title: string): boolean =>
  isOnly(title, CONTINUE, VAGUE, GREETING, ASSENT, GLUE, /\b(?:resum|greet)\w+|问候|询问|恢复|回顾/gi)

const QUESTION =
  /[?？]\s*$|^\W*(?:(?:btw|quick question|by the way)\W+)?(?:what|how|why|when|where|which|who|explain|is|are|does|remind me|tell me)\b|什么|怎么|如何|为啥|哪|多少|是不是|是否|有没有|解释|区别|[吗呢][。！]?\s*$/i
/** "Can you fix …?" asks for work. */
const POLITE_ORDER =
  /\b(?:can|could|would|will) you (?!(?:please )?(?:explain|tell|remind|show))|(?:帮我|帮忙|能不能|可不可以)(?!解释|讲|说|看|查)/i

export const isShortQuestion = (prompt: string): boolean =>
  Buffer.byteLength(prompt) <= SHORT_QUESTION_BYTES && QUESTION.test(prompt) && !POLITE_ORDER.test(prompt)

const LOOKS_BACK =
  /\b(?:revisit|remember|earlier|again|still|another|last time|yesterday|left off|did we|we (?:did|had|were|\w+ed))\b|还记得|之前|上次|昨天|那个|还是|还有|还没|[又再]/i
const ASKS_ANEW =
  /^\W*(?:(?:please|now|let['’]?s|can you) )*(?:(?:write|create|add|build|make|set up|implement|start) (?:an?|new|another)\b|what(?: is|'s| are) (?!the|our)|how (?:do|does|to)\b|explain\b)|^(?:请|帮我|再)*(?:[写加做建]一?个|新[建增]|什么是|如何|解释)/i

/** "Write a …" and "what is a …" are about a new thing, even in the words of an old one. */
export const asksAnew = (prompt: string): boolean => ASKS_ANEW.test(prompt)

export const looksBack = (prompt: string): boolean =>
  !asksAnew(prompt) &&
  (asksToContinue(prompt.slice(0, OPENING_CHARS)) || LOOKS_BACK.test(prompt.slice(0, OPENING_CHARS)))
