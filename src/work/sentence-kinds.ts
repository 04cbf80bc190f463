/** What kind of thing a sentence of an answer is, by its words alone, in English and Chinese. */
import { bytes } from '../text/budget.ts'
import type { Sentence } from '../text/prose.ts'

/** Less than this before an offer only leads up to it. */
const MIN_STATEMENT_BYTES = 24

export const EMPTY_LABEL =
  /^(?:(?:here(?:['’]s| is| are)|below is) (?:a |the )?(?:quick |brief )?(?:summary|breakdown|recap|what)\b.*|(?:\w+ )?summary(?: of (?:the )?changes)?|changes(?: made)?|what (?:i )?(?:changed|did)|overview|results?|details|(?:主要|具体|本次)?(?:改动|修改|变更)(?:内容|总结|说明)?(?:如下)?|总结(?:一下|如下)?|小结|概述|结果|以下是.*)\s*[:：]?$/i
const PLEASANTRY =
  /^(?:|perfect|great|excellent|awesome|sure(?: thing)?|ok(?:ay)?|alright|absolutely|certainly|of course|got it|understood|no problem|any ?time|hi(?: there)?|hello|you['’]re (?:very )?welcome|my pleasure|(?:good|great|excellent|nice) (?:question|catch|point|idea|call)|you(?:['’]re| are) (?:absolutely )?right|好的?|没问题|明白了?|收到|当然|你好|您好|不客气|不用谢|好问题|太好了|完美|[你您]说得对)$|^(?:i apologi[sz]e|sorry (?:for|about)|thanks? (?:you )?for|(?:i )?hope (?:this|that)|happy (?:to help|coding)|glad |good luck|have a (?:great|good|nice)|希望.{0,12}(?:帮|有用)|很高兴|抱歉|感谢[你您]|祝)/i
/** Talk of what the model is about to do. */
const NARRATION =
  /^(?:(?:now,? )?let me (?:now )?(?:summari[sz]e|\w+ (?:the|a) (?:\w+ )?summary)|(?:now i|i now) (?:have|understand) (?:a |the )?(?:full|complete|clear|good)|(?:现在|好的?，)?让我|现在我.{0,8}(?:了解|清楚|明白))/i
/** Filler that shares its sentence with something more. */
export const FILLER_CLAUSE = /^(?:好的|没问题)，|[ ，](?:让我|我来)来?总结一下[:：]/g
const CLAUSE_END = /[.!,;:~。！，；：～]\s*| [-—] /
const OFFER =
  /\b(?:let me know|feel free|don['’]t hesitate|(?:would|do) you (?:also )?(?:like|want) me to|want me to|shall i also|should i also|if you(?:['’]d)? (?:like|want|need|wish|have (?:any )?(?:other|more|further)? ?questions)|i can also|happy to|anything else|just (?:say|ask)|how can i help|what would you like)\b|^would you like|(?:要不要|是否需?要)我|要我(?!们).*(?:[吗么？?]|的话)|需要的话|如[果有]?.{0,5}(?:(?:需要|愿意|想)(?:[，,的]|.{0,30}我)|(?:问题|疑问).{0,30}(?:我|反馈|欢迎))|如需|随时(?:告诉|[问找说提叫]|联系|沟通)|欢迎.{0,6}[问提]|我[还也]可以|还有(?:什么|其他|别的)|有什么.{0,6}帮/i
/** An offer is a real question if the work that was asked for waits on the reply. */
const WAITS =
  /\b(?:rather|prefer|which|confirm|approve|proceed|go ahead|continue|start|implement (?:it|this|that|these|the)|apply|commit|push|merge|deploy|migration|delete|drop|fix (?:it|them|these|those|both))\b|, or |还是|哪|确认|开始|继续(?!补|加|添|完善|优化)|剩[下余]|其余|执行|提交|推送|合并|部署|上线|删|回滚|修掉|按.{0,8}(?:方案|思路)/i
const EXTRA =
  /\b(?:also|too|as well|anything else|if you)\b|顺便|顺手|另外|还需要|[我要]再|[还也]可以|随时|如果|如需|的话/i
const TO_EXPLAIN =
  /\b(?:explain|elaborate|detail|more|examples?|show|walk|clear|sense)\b|了解|清楚|明白|解释|介绍|说明|详细|展开|深入|[举示]个?例|讲/i
const ASKS =
  /[?？]["”)]?$|\b(?:please (?:confirm|choose|tell|provide)|let me know (?:which|whether|how you))|请[你您]?(?:确认|选择|告诉|提供|决定)|确认[后之]后?，?我|回复.{0,8}(?:即可|我[就再])/i
const WARNING =
  /(?:\b(?:ha(?:s|ve)|was|were|is|are|did)(?:n['’]t| not)(?: yet| been| actually)* (?:appl|r[au]n|test|commit|push|deploy|merg|verif|implement|finish|migrat|releas|publish|done|able|restart|updat|install)|\bnot yet|n['’]t\b[^.]{0,40}\byet\b|\bnot\b[^.]{0,40}\byet\b|\bstill (?:fail|broken|need|miss|open|pending|has to|red|to do)|\b(?:could ?n[o']t|unable to|failed to) |\b(?:is|are) (?:still )?failing|\btests? (?:still )?fails?\b|\bun(?:tested|committed|staged|verified|applied|resolved)\b|\byou(?:['’]ll| will)? (?:still )?(?:must|need to|have to)|\bbefore (?:you )?(?:deploy|merg|releas|ship)|^(?:warning|caution|important|note|caveat|heads.up|known issues?|blocked)\b|^(?:do not|don['’]t|never) )|[⚠❌❗⛔]|尚未|[还仍暂并]未|还没|[未没]有?(?:执行|运行|跑|测试|验证|提交|推送|部署|应用|合并|生效|通过|完成|上线)|(?:仍然?|依然|还是|还在)(?:失败|报错|有|存在)|未能|没能|^(?:但|不过)?(?:请|需要)?(?:注意|警告|提醒)|务必|切勿|千万|请勿|先不要|需要[你您]?手动|需要[你您]|我需要|没在.{0,10}(?:跑|执行|测)|必须先|不要直接|是坏的|会崩溃/i
const NEXT =
  /^(?:the )?(?:next(?: steps?)?|remaining|still to do|left to do|to ?do|follow.ups?)\b|下一步|接下来|^[你您](?:还)?需要|(?:^|，)请(?:[你您在先把]|运行|执行)|^(?:剩余|剩下|待办|后续|遗留|还[差剩])/i
const ALTERNATIVE = /^(?:方案|选项|option|approach) ?(?:[A-D1-4]\b|[一二三四])|^(?:.{0,12}：)?[A-D][,.:：] ?\S/i
const RECOMMENDATION =
  /(?:推荐|建议|倾向).{0,6}(?:方案|选|第|[A-D]\b)|\bI(?:['’]d| would)? (?:recommend|suggest|go with)\b/
const DIAGNOSIS =
  /根因|根本原因|真正的原因|瓶颈在|问题出在|\b(?:root|real|actual) cause\b|^(?:(?:修复|解决)(?:方[案法])?|the fix)[:：]/i
/** A question that picks among, or points at, the list before it. */
const ABOUT_LIST = /哪|还是|第 ?\d|这[两三几些]|\b(?:which|these|those|both)\b/i
export const JUST_DONE = /^(?:(?:all )?done|已?完成|搞定)[.!。！]?$/i
/** Inline code with these in it reads as the remains of a table or of emphasis. */
export const CODE_MARKS = /\|.*\||\*\*/
/** What an answer said of these is out of date once a git chore has followed it. */
export const ABOUT_GIT =
  /commit|push(?! notif)|stage|(?:[未没]有?|可以|要我|是否|需要)(?:帮你| ?git ?)?(?:提交|推送)|(?:提交|推送)[吗么？]/i
/** In the answer to a commit, a push or the like. */
export const CHORE_FAILED =
  /失败|被拒|拒绝|(?<![无没]有?)冲突|未能|没能|\b(?:failed|rejected|(?<!no )conflicts?|could ?n[o']t)\b/i
const UNFINISHED =
  /[☐⏳🚧⬜🔲🔄🔴]|(?:^|, )(?:进行中|待(?:办|开发|实现|完成|处理|测试)|未(?:完成|开始|修复|处理|实现)|跳过$|to ?do|pending|in progress)/iu
/** Before and after, or how severe it was and that it is done. */
const PUT_RIGHT = /❌(?:,| ?→) ?☑$|🔴[^❌]*, ☑$/u
const PAST_HEADING = /^(?:修复|重构|优化)前$|^(?:修复|修改|重构|优化)前的(?:问题|状态|行为)$/
const WARNING_HEADING = /注意|风险|警告|未完成|已知问题|⚠|\b(?:warnings?|caveats?|known issues|risks)\b/i
const OPTIONAL_HEADING = /(?<!下一步)建议$|可选|\boptional\b/i
const CONTRAST = /(?<=[,，;；] ?)(?:but\b|however|though|但|不过|只是).*/i
const CONDITION = /^(?:if|for|when|should|once)\b|^(?:如果?|若|要是|假如|有)/i

const label = ({ under = '' }: Sentence): string => under.replace(/\s*[:：]$/, '')

export const isQuestion = (text: string): boolean =>
  ASKS.test(text) && (!OFFER.test(text) || text.includes('还是') || (WAITS.test(text) && !EXTRA.test(text)))

export const isOffer = (text: string): boolean => OFFER.test(text) && !isQuestion(text) && !WARNING.test(text)

/** "Shall I add the index?" */
export const asksLeaveToAct = (text: string): boolean => ASKS.test(text) && !EXTRA.test(text) && !TO_EXPLAIN.test(text)

/** Not "Is anything unclear?". */
export const asksForDecision = (text: string): boolean => isQuestion(text) && !TO_EXPLAIN.test(text)

export const isAlternative = ({ text }: Sentence): boolean => ALTERNATIVE.test(text)

export const isRecommendation = ({ text }: Sentence): boolean => RECOMMENDATION.test(text)

export const isCauseOrFix = ({ text }: Sentence): boolean => DIAGNOSIS.test(text)

export const isAboutList = ({ text }: Sentence): boolean => ABOUT_LIST.test(text)

const isPast = (sentence: Sentence): boolean => PUT_RIGHT.test(sentence.text) || PAST_HEADING.test(label(sentence))

const isItemUnder = (heading: RegExp, sentence: Sentence): boolean =>
  sentence.kind === 'item' && heading.test(label(sentence))

export const isWarning = (sentence: Sentence): boolean =>
  (WARNING.test(sentence.text) || isItemUnder(WARNING_HEADING, sentence)) && !isPast(sentence)

export const isUnfinished = (sentence: Sentence): boolean =>
  (UNFINISHED.test(sentence.text) || isItemUnder(UNFINISHED, sentence)) && !isPast(sentence)

export const isOptional = (sentence: Sentence): boolean => isItemUnder(OPTIONAL_HEADING, sentence)

export const isNextStep = (sentence: Sentence): boolean =>
  !isOptional(sentence) && (NEXT.test(sentence.text) || (sentence.kind === 'row' && NEXT.test(label(sentence))))

export const isFiller = (text: string): boolean =>
  EMPTY_LABEL.test(text) ||
  NARRATION.test(text) ||
  text.split(CLAUSE_END).every((clause) => PLEASANTRY.test(clause.trim()))

/** What a sentence says besides its offer of more work: a statement before it, or a "but" after it. */
export function withoutOffer(text: string): string {
  if (!isOffer(text)) return text
  const start = text.search(OFFER)
  const before = /^.*(?=[,，;；] ?[^,，;；]*$)/.exec(text.slice(0, start))?.[0] ?? ''
  const isStatement = bytes(before) >= MIN_STATEMENT_BYTES && !CONDITION.test(before)
  return CONTRAST.exec(text.slice(start))?.[0] ?? (isStatement ? before : '')
}
