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
   sounds looks job (?:that['’]?s_it|enough|done|all)_for_(?:today|now) see_you(?:_tomorrow)? call_it_a_day`,
  '(?:今天)?[先就]+(?:到这[里儿]?|到此为止)|(?:今天)?先这样|明天(?:见|再说|再继续|再弄)|下班|非常感谢|[谢謝]{2}你?|多[谢謝]|感[谢謝]|辛苦|收到|明白|不错|很好|太好|没问题|搞定',
)
const ASSENT = words(
  `ok(?:ay)? k y yes yep yup yeah sure right fine done agreed go_(?:for_it|a?head) do_(?:it|that|so) retry
   try_(?:it_)?again again (?:it|that)_works next go`,
  '好的|就?这样|执行|完成|确认|同意|可以|是的|重试|再试(?:一次|一下|试)?|下一步|开始|^需?要的?|[好行嗯对是]',
)
const CONTINUE = words(
  `continu(?:e|ing|ation) carry(?:ing)?_on go_on keep_(?:going|on|at_it|working) resum(?:e|ing)(?=[.!?]*$|_(?:the|our|my|work|where|from|prev|last|task))
   proceed(?:ing)? pick(?:ing)?_(?:(?:it|this|that|things)_)?(?:back_)?up (?:get_|go_|going_)?back_to finish(?:_up)?
   where_(?:were_we|was_i|are_we|did_we_(?:leave_off|stop|get_to)|(?:we|you|i)_(?:left_off|stopped|were))
   what(?:['’]s|_is)_(?:next|left) what_(?:were_we|was_i)_(?:doing|working_on) as_(?:planned|before)`,
  '继续|繼續|接着|接著|接上|接续|回到|往下|(?:做|干|聊|进行|说)?到哪(?:里|儿|一?步)?|没?做完',
)
/** These point at work without saying which. */
const VAGUE = words(
  `previous(?:ly)? prior last earlier yesterday(?:['’]s)? time sessions? chats? conversations? work(?:ing)? tasks? rest remaining
   unfinished incomplete pending ongoing current steps? todos? progress request(?:s|ed)? users? asks? what were doing
   from with where off up in on of to for left stuff things? all any my our your new untitled`,
  '上下文|上一?[次个回轮]|上[面述]|以上|之前|先前|此前|以前|刚才|刚刚|昨天|前面|当前|[未没][做写改弄]?完成?|中断|断了|卡住|窗口|满了|剩[下余]|待办|任务|工作|会话|对话|话题|进度|内容|地方|用户|请求|要求|处理|推进|开发|进行|下去|那个|这个|[从干搞弄写活事儿新]',
)
/** These go on with a piece of work, and say only which part of it. */
const STEPS = words(
  `(?:step|phase|part|option|item)s?(?:_(?:\\d+|[a-d]|one|two|three))? plan(?:ned)? bugs? fixing above don['’]?t_stop`,
  '第[一二三四五六七八九十\\d]+个?(?:步|阶段|部分|项|条|点)|方案 ?[A-D一二三\\d]?|[下后]一?个?阶段|按照?|原?计划|步骤|部分|往后|后[面续]|剩[下余]|优化|完善|修[改复]?|(?:不要|别)停|代码|功能|项目|编写|实现|操作',
)
const COMPLAINT = words(
  `still same errors? problem fail(?:s|ing)? broken (?:not|doesn['’]?t)_work(?:ing)? is again`,
  '还是|依然|仍然|一样|同样|不行|不对|没用|没好|报错|错误|失败|问题|认真|仔细|看看|[又有]',
)
const GLUE = words(
  `n no nope please pls let['’]?s now then and just so a an the it this that we you i can could as well too also`,
  '然后|现在|一下|帮我|麻烦|我们|顺便|直接|[哦噢喔嘞哒呗吧啊呀了请做来的把呢吗并再先就都也和去啦哈你我]',
)
/** Chores that wrap work up and add nothing to it. */
const ROUTINE = words(
  `git_(?:add|commit|push|pull|status|diff|log)(?:_-{1,2}[\\w-]+|_\\.)* com+i?t+(?:ing)? push(?:ing)? amend stage pull_(?:the_)?latest
   (?:open|create|make|raise)_(?:a_|the_)?(?:pr|pull_request|commit) update_(?:the_)?@?changelog(?:\\.md)?
   (?:re)?start_(?:the_)?(?:dev_)?(?:server|app)`,
  '^/[\\w:-]+$|(?:重启|启动)(?:一?下)?(?:服务器?|项目|[前后]端)|(?:服务器?|项目|[前后]端)(?:跑起来|启动|重启)|(?:看一?[下看]|查看) ?git ?状态|合并到|提交|推送|推上去|推到|拉取|(?:创建|发|提|开)一?个? ?PR|更新 ?changelog',
)
const OTHER_CHORE = words(
  `(?:re-?)?run_(?:all_)?(?:the_)?(?:unit_)?(?:tests?|lint(?:er)?|build|formatter|checks?) format_(?:the_)?code
   (?:fix|do|apply|implement|address|resolve)_(?:all_(?:of_)?)?(?:it|them|these|those|this|that|both|all|everything)
   all_(?:of_them|two|three|four|five) what_do_you_think what(?:['’]s|_is)_your_(?:opinion|suggestion|advice) follow_your_(?:suggestion|advice|plan)s?`,
  '(?:跑|运行)一?[下遍]?(?:单元)? ?(?:测试|单测|lint|构建)|格式化|总结|(?:全部?|都|一起)(?:修复|修改|[修改])[掉好]?|^(?:修复|[修改])[掉好]?|你(?:觉得|认为)(?:呢|怎么样|如何)|你怎么看|按照?你(?:说的|的(?:建议|方案))[办改]?',
)
/** "Commit the sample file", with nothing else asked for. "Commit hooks fail" is no such thing. */
const PLAIN_GIT =
  /^(?:(?:ok|now|please|only|just|let['’]?s)\W+)*(?:commit|push) (?:the|this|these|it|my|your|all|only|with|to) (?!.*(?:\b(?:and|then|but)\b|[,;.] ))|^(?:好的|可以|帮我|请|先|git|[，, ])*(?:提交|推送)(?:一下|代码|吧|[并和]推送|到 ?[\w/-]+ ?(?:分支)?)+(?:[，, ]+(?:(?:commit )?message|提交(?:信息|说明)|(?:先?不[要用]?|别) ?(?:push|推送?))[^，,]{0,24})?[。！]?$/i
/** It overrules what came before, so it counts as a request. */
const REFUSAL = /^(?:no|nope|n)(?:,? thanks|,? thank you)?[.!]?$/i
/** What a chore is done to. */
const CHORE_OBJECT = words(
  'changes? changed code everything them these those recent origin remote main master dev(?:elop)? branch git(?:hub)? issues? message first',
  '代码|改动|修改|更改|变更|远[程端]|仓库|分支|所有|全部|这些|它们|问题|上去|一?下|到',
)

const has = (pattern: RegExp, text: string): boolean => text.search(pattern) >= 0

/** Whether nothing is left of the text but signs, once these words are taken out. */
function isOnly(text: string, ...vocabularies: RegExp[]): boolean {
  if (text.length > MAX_FORMULA_CHARS) return false
  return !/[\p{L}\p{N}]/u.test(vocabularies.reduce((rest, pattern) => rest.replace(pattern, ' '), text.trim()))
}

/** `assent` includes "continue". `none` has no words, as a prompt that is only an image. */
export type PromptKind = 'none' | 'greeting' | 'thanks' | 'assent' | 'routine' | 'chore' | 'request'

export function kindOf(prompt: string): PromptKind {
  const text = prompt.trim()
  if (text.length > MAX_FORMULA_CHARS) return 'request'
  if (isOnly(text)) return 'none'
  if (REFUSAL.test(text)) return 'request'
  if (/了[吗么没]/.test(text) && has(ROUTINE, text)) return 'request'
  const polite = [THANKS, GREETING, ASSENT]
  for (const [kind, chore] of [['chore', OTHER_CHORE] as const, ['routine', ROUTINE] as const]) {
    if (has(chore, text) && isOnly(text, ROUTINE, OTHER_CHORE, CHORE_OBJECT, CONTINUE, ...polite, VAGUE, GLUE))
      return kind
  }
  if (PLAIN_GIT.test(text)) return 'routine'
  if (has(CONTINUE, text)) return isOnly(text, CONTINUE, VAGUE, ...polite, GLUE) ? 'assent' : 'request'
  if (!isOnly(text, GREETING, ...polite, GLUE)) return 'request'
  return has(GREETING, text) ? 'greeting' : has(THANKS, text) ? 'thanks' : 'assent'
}

/** "Continue with step 2" and 按方案 A 来 mean something only as part of earlier work. */
export const namesOnlyAStep = (text: string): boolean =>
  has(STEPS, text) &&
  isOnly(text, STEPS, CONTINUE, VAGUE, THANKS, ASSENT, GLUE) &&
  (has(CONTINUE, text) || /\d|按|[剩第]|阶段|方案|next/i.test(text))

/** "Still broken" and 还是不行 do not say what is. */
export const onlyComplains = (text: string): boolean =>
  /still|same|还是|依然|仍然|一样|又/i.test(text) && isOnly(text, COMPLAINT, GLUE)

/** "No, I meant the refunds". */
export const isCorrection = (prompt: string): boolean =>
  /^(?:不是|不对|错了).{0,24}我(?:说的是|是说|指的是)|^(?:no|not|wrong)\b.{0,40}\bI meant\b/i.test(prompt)

export const changesSubject = (prompt: string): boolean =>
  /^换个(?:事|话题|需求|任务)|^(?:something else|(?:different|new) (?:task|topic))\b/i.test(prompt)

/** As against approval, such as "looks good", which may be leave to start. */
export const isGratitude = (prompt: string): boolean =>
  /thank|thx|cheers|today|tomorrow|[谢謝]|辛苦|今天|明天|下班/i.test(prompt)

export const asksToContinue = (text: string): boolean => has(CONTINUE, text)

/** The text without the words that could stand in a prompt about any work. */
export const withoutFormulas = (text: string): string =>
  [CONTINUE, ROUTINE, OTHER_CHORE].reduce((rest, pattern) => rest.replace(pattern, ' '), text)

/** True of "Continue previous task" and 继续之前的工作, which is what a model makes of a bare "continue". */
export const isEmptyTitle = (title: string): boolean =>
  namesOnlyAStep(title) ||
  onlyComplains(title) ||
  isOnly(title, CONTINUE, VAGUE, GREETING, ASSENT, GLUE, /\b(?:resum|greet)\w+|问候|询问|恢复|回顾/gi)

const QUESTION =
  /[?？]\s*$|^\W*(?:(?:btw|quick question|by the way)\W+)?(?:what|how|why|when|where|which|who|explain|is|are|does|remind me|tell me)\b|什么|怎么|如何|[啥咋]|干[嘛吗]|(?:周|星期)几|哪|多少|是不是|是否|有没有|解释|区别|几[号点]|谁|^(?:帮我|给我)?(?:讲讲|讲一下|说说|介绍|查一?下|翻译)|翻译成|[吗呢][。！]?\s*$/i
/** A question with no question word: a tool's name and what is wanted of it, as in tar 解压命令. */
const LOOKUP = /^[a-z][^，。加写改]{1,24}(?:命令|用法|语法|快捷键)$|^用?一句话/i
/** "Can you fix …?" asks for work. */
const POLITE_ORDER =
  /\b(?:can|could|would|will) you (?!(?:please )?(?:explain|tell|remind|show))|(?:帮我|帮忙|能不能|可不可以)(?!解释|讲|说|看|查)|[，,？](?:修|改|解决|处理)一?下|^(?:能|可以)?把(?!.*(?:翻译|解释|讲))/i

export const isShortQuestion = (prompt: string): boolean =>
  Buffer.byteLength(prompt) <= SHORT_QUESTION_BYTES &&
  (QUESTION.test(prompt) || LOOKUP.test(prompt)) &&
  !POLITE_ORDER.test(prompt)

/** A question that its asker marks as beside the work. */
export const isSideQuestion = (prompt: string): boolean =>
  /^\W*(?:btw|by the way|unrelated|off.topic|side question)\b|^(?:对了|顺便问|题外话|插一句)/i.test(prompt) &&
  isShortQuestion(prompt)
