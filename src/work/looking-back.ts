/** Whether a prompt turns to earlier work, and in which of its words, in English and Chinese. */
import { asksToContinue, OPENING_CHARS } from './prompt-kinds.ts'

const CLAUSE_END = /[,.;:!?](?:\s|$)|[，。；：！？\n]| (?:and|then|but|by) |然后|顺便/

/** The clause that asks to continue, which says with what: "continue the billing work, and add a test". */
export const continuingClause = (prompt: string): string | undefined =>
  prompt.slice(0, OPENING_CHARS).split(CLAUSE_END).find(asksToContinue)

/** The clause that says which earlier work is meant: the one that asks to continue, or else 上次那个…. */
export const returningClause = (prompt: string): string | undefined =>
  continuingClause(prompt) ??
  prompt
    .slice(0, OPENING_CHARS)
    .split(CLAUSE_END)
    .find((clause) => /上次|之前|昨天|剩下|怎么样了|last time|yesterday/i.test(clause))

const IN_CLAUSE = '[^,.;，。；\\n]'
const DISMISSED = new RegExp(
  [
    // 迁移先不管了, unless 现在继续 is all that follows.
    String.raw`${IN_CLAUSE}{0,80}(?:不用?管了|不[做弄搞]了|放一?放|放一边|搁置|can wait)(?=[,.;，。；\s]|$)(?!，(?:现在|今天)(?:继续|接着)[做弄搞吧。]*$)`,
    // 不是退款那个，…
    String.raw`不是${IN_CLAUSE}{1,40}(?:那个|那件事)(?=[,，。；])`,
    // 退款做完了，现在做优惠券.
    String.raw`${IN_CLAUSE}{1,40}(?:[做写改]完|完成|上线|搞定)了(?=[，。；](?:现在|接下来|下面|继续|接着)(?:开始)?做.{2})`,
    // 和退款没关系.
    String.raw`[和跟与]${IN_CLAUSE}{1,40}(?:(?<!有)没有?关系|无关)`,
    // "Never mind the export".
    String.raw`(?:别管|不用?管|先不[做弄]|\b(?:never mind|forget about)\b)${IN_CLAUSE}{0,80}`,
  ].join('|'),
  'gi',
)

/** The start of a prompt without what the user sets aside: "never mind the export, …". */
export const withoutDismissed = (prompt: string): string => prompt.slice(0, 2 * OPENING_CHARS).replace(DISMISSED, '')

const LOOKS_BACK =
  /\b(?:revisit|remember|earlier|again|still|another|last time|yesterday|left off|did we|we (?:did|had|were|\w+ed))\b|还记得|之前|上次|昨天|剩下|怎么样了|那个|还是|还有|还没|[又再]/i
const ASKS_ANEW =
  /^\W*(?:(?:please|now|let['’]?s|can you) )*(?:(?:write|create|add|build|make|set up|implement|start) (?:an?|new|another)\b|what(?: is|'s| are) (?!the|our)|how (?:do|does|to)\b|explain\b)|^(?:请|帮我|再)*(?:[写加做建]一?个|新[建增]|什么是|如何|解释)/i

/** "Write a …" and "what is a …" are about a new thing, even in the words of an old one. */
export const asksAnew = (prompt: string): boolean => ASKS_ANEW.test(prompt)

export const looksBack = (prompt: string): boolean =>
  asksToContinue(prompt.slice(0, OPENING_CHARS)) || LOOKS_BACK.test(prompt.slice(0, OPENING_CHARS))
