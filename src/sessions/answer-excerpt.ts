/** Ranks an answer's sentences by what a next chat needs: a question or a warning, the lead, and then how it closed. */
import { bytes } from '../text/budget.ts'
import { type Excerpt, excerptOf } from '../text/excerpt.ts'
import { type Sentence, sentencesOf } from '../text/prose.ts'

/** A lead as short as "Done." takes the next sentence with it. */
const SHORT_LEAD_BYTES = 16
/** A question further from the end than this many sentences was rhetorical, or has its answer below it. */
const QUESTION_REACH = 6
const MAX_WARNINGS = 2
const MAX_PLEASANTRY_CHARS = 240

const EMPTY_LABEL =
  /^(?:(?:here(?:['’]s| is| are)|below is) (?:a |the )?(?:quick |brief )?(?:summary|breakdown|recap|what)\b.*|(?:\w+ )?summary(?: of (?:the )?changes)?|changes(?: made)?|what (?:i )?(?:changed|did)|overview|results?|details|(?:主要|具体|本次)?(?:改动|修改|变更)(?:内容|总结|说明)?(?:如下)?|总结(?:一下|如下)?|小结|概述|结果|以下是.*)\s*[:：]?$/i
const PLEASANTRY =
  /^(?:|perfect|great|excellent|awesome|sure(?: thing)?|ok(?:ay)?|alright|absolutely|certainly|of course|got it|understood|no problem|any ?time|hi(?: there)?|hello|you['’]re (?:very )?welcome|my pleasure|(?:good|great|excellent|nice) (?:question|catch|point|idea|call)|you(?:['’]re| are) (?:absolutely )?right|好的?|没问题|明白了?|收到|当然|你好|您好|不客气|不用谢|好问题|太好了|完美|[你您]说得对)$|^(?:i apologi[sz]e|sorry (?:for|about)|thanks? (?:you )?for|(?:i )?hope (?:this|that)|happy (?:to help|coding)|glad |good luck|have a (?:great|good|nice)|希望.{0,12}(?:帮|有用)|很高兴|抱歉|感谢[你您]|祝)/i
const CLAUSE_END = /[.!,;:~。！，；：～]\s*| [-—] /
const OFFER =
  /\b(?:let me know|feel free|don['’]t hesitate|(?:would|do) you (?:also )?(?:like|want) me to|want me to|shall i also|should i also|if you(?:['’]d)? (?:like|want|need|wish|have (?:any )?(?:other|more|further)? ?questions)|i can also|happy to|anything else|just (?:say|ask)|how can i help|what would you like)\b|^would you like|(?:需要|要不要|要|是否需要|是否要)我|需要的话|如[果有]?.{0,3}(?:需要|问题|疑问|愿意|想)|如需|随时|我[还也]可以|还有(?:什么|其他|别的)|有什么.{0,6}帮/i
/** An offer is a real question if the work that was asked for waits on the reply. */
const WAITS =
  /\b(?:rather|prefer|which|confirm|approve|proceed|go ahead|continue|start|implement (?:it|this|that|these|the)|apply|commit|push|merge|deploy|migration|delete|drop)\b|, or |还是|哪|确认|开始|继续|执行|提交|推送|合并|部署|上线|删除|按.{0,8}(?:方案|思路)/i
const EXTRA =
  /\b(?:also|too|as well|anything else|if you)\b|顺便|顺手|另外|还需要|[我要]再|[还也]可以|随时|如果|如需|的话/i
const ASKS =
  /[?？]["”)]?$|\b(?:please (?:confirm|choose|tell|provide)|let me know (?:which|whether|how you))|请[你您]?(?:确认|选择|告诉|提供|决定)/i
const WARNING =
  /(?:\b(?:ha(?:s|ve)|was|were|is|are|did)(?:n['’]t| not)(?: yet| been| actually)* (?:appl|r[au]n|test|commit|push|deploy|merg|verif|implement|finish|migrat|releas|publish|done|able|restart|updat|install)|\bnot yet|n['’]t\b[^.]{0,40}\byet\b|\bnot\b[^.]{0,40}\byet\b|\bstill (?:fail|broken|need|miss|open|pending|has to|red|to do)|\b(?:could ?n[o']t|unable to|failed to) |\b(?:is|are) (?:still )?failing|\btests? (?:still )?fails?\b|\bun(?:tested|committed|staged|verified|applied|resolved)\b|\byou(?:['’]ll| will)? (?:still )?(?:must|need to|have to)|\bbefore (?:you )?(?:deploy|merg|releas|ship)|^(?:warning|caution|important|note|caveat|heads.up|known issues?|blocked)\b|^(?:do not|don['’]t|never) )|[⚠❌❗⛔]|尚未|[还仍暂并]未|还没|[未没]有?(?:执行|运行|跑|测试|验证|提交|推送|部署|应用|合并|生效|通过|完成|上线)|(?:仍然?|依然|还是|还在)(?:失败|报错|有|存在)|未能|没能|^(?:但|不过)?(?:请|需要)?(?:注意|警告|提醒)|务必|切勿|千万|请勿|先不要|需要[你您]?手动|需要[你您]/i
const NEXT =
  /^(?:the )?(?:next(?: steps?)?|remaining|still to do|left to do|to ?do|follow.ups?)\b|^☐|下一步|接下来|^(?:剩余|剩下|待办|后续|遗留|还[差剩])/i
const JUST_DONE = /^(?:(?:all )?done|已?完成|搞定)[.!。！]?$/i
/** Inline code with these in it reads as the remains of a table or of emphasis. */
const CODE_MARKS = /\|.*\||\*\*/
/** What an answer said of these is out of date once a git chore has followed it. */
const ABOUT_GIT = /commit|push|stage|提交|推送/i

const isQuestion = (text: string): boolean =>
  ASKS.test(text) && (!OFFER.test(text) || (WAITS.test(text) && !EXTRA.test(text)))

const saysNothing = (text: string): boolean =>
  text.split(CLAUSE_END).every((clause) => PLEASANTRY.test(clause.trim())) ||
  (OFFER.test(text) && !isQuestion(text) && !WARNING.test(text))

/** A table's rows, and what looks like one, stay only if they warn or ask, or the answer has nothing else. */
function usefulSentences(answer: string): Sentence[] {
  const all = sentencesOf(answer.replace(/^(?:好的|没问题)，/, ''), EMPTY_LABEL).filter(
    ({ text }) => !saysNothing(text) && !EMPTY_LABEL.test(text),
  )
  const prose = all.filter(
    ({ kind, text }) => (kind !== 'row' && !CODE_MARKS.test(text)) || WARNING.test(text) || ASKS.test(text),
  )
  return prose.length > 0 ? prose : all
}

/** False for "You're welcome! Anything else?". */
export const isSubstantial = (answer: string): boolean =>
  answer.length > MAX_PLEASANTRY_CHARS || usefulSentences(answer).length > 0

/** `afterword` is the answer to a git chore that followed. Only its lead and its warnings are wanted. */
export function answerExcerpt(answer: string, afterword: string, maxBytes: number): Excerpt {
  const after = usefulSentences(afterword).filter(({ text }) => !JUST_DONE.test(text))
  const main = usefulSentences(answer).filter(
    ({ text }) => after.length === 0 || !(ASKS.test(text) || ABOUT_GIT.test(text)),
  )
  const sentences = [...main, ...after]
  const texts = sentences.map(({ text }) => text)
  const forwards = [...texts.keys()]
  const where = (test: (text: string) => boolean): number[] => forwards.filter((place) => test(texts[place]!)).reverse()
  const leadAt = (place: number, end: number): number[] =>
    forwards.slice(place, Math.min(end, place + (bytes(texts[place] ?? '') <= SHORT_LEAD_BYTES ? 2 : 1)))

  const questions = where(isQuestion).filter(
    (place) => sentences.slice(place).filter(({ kind }) => kind === 'prose').length <= QUESTION_REACH,
  )
  const warnings = where((text) => WARNING.test(text)).slice(0, MAX_WARNINGS)
  const next = where((text) => NEXT.test(text)).slice(0, 1)
  const leads = [...leadAt(main.length, texts.length), ...leadAt(0, main.length)]
  const keys = [
    ...questions.slice(0, 1),
    ...warnings.slice(0, 1),
    ...leads,
    ...questions.slice(0, 2),
    ...warnings,
    ...next,
  ]

  // The details of a list are worth less than the prose after it.
  const closing = forwards.slice(sentences.findLastIndex(({ kind }) => kind !== 'prose') + 1).reverse()
  const options = [...questions.slice(0, 1), ...next].flatMap((place) => forwards.slice(place + 1, place + 4))
  const rest = [...options, ...closing, ...forwards]
  return { ...excerptOf(texts, keys, rest, maxBytes), closes: closing.length > 0 }
}
