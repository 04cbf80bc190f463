/** Rules that look for English and Chinese words. Where possible, use the log's events or their order instead. */

/** A sentence that says what is not done, or what to beware of. */
export const WARNING =
  /\b(?:ha(?:s|ve)|was|were|is|are|did)(?:n['’]t| not)(?: yet| been| actually)* (?:appl|r[au]n|test|commit|push|deploy|merg|verif|implement|finish|migrat|releas|publish|done|able|restart|updat|install)|\bnot yet|\bstill (?:fail|broken|need|miss|open|pending)|\b(?:could ?n[o']t|unable to|failed to) |\b(?:is|are) failing|\btests? fails?\b|\bun(?:tested|committed|verified|resolved)\b|\byou(?:['’]ll| will)? (?:must|need to|have to)|^(?:warning|caution|important|note|caveat|known issues?|do not|don['’]t|never)\b|[⚠❌❗⛔]|尚未|[还仍暂并]未|还没|[未没]有?(?:执行|运行|跑|测试|验证|提交|推送|部署|生效|通过|完成)|(?:仍然?|依然|还是)(?:失败|报错|存在)|[未没]能|^请?(?:注意|警告)|务必|切勿|请勿|需要[你您]?手动/i

/** Words that ask the model to continue, and say nothing about the subject. */
const CONTINUE = /\b(?:continue|carry on|keep going|go (?:on|ahead)|proceed|back to|where were we)\b|[继繼][续續]|接着/i
/** The words of `CONTINUE`, and others that often refer to an earlier chat. */
const GO_ON = new RegExp(
  `${CONTINUE.source}|\\b(?:let['’]?s|ok(?:ay)?|yes|previous|last time)\\b|好的|上次|刚才|昨天`,
  'gi',
)
/** Words of agreement or thanks, and vague words such as "task". They can also be part of a subject, as in 定时任务. */
const VAGUE =
  /\b(?:y|yeah|yep|sure|please|do it|resume|next|retry|try again|thanks?(?: you)?|great|good|the|with|last|rest|work|tasks?|steps?)\b|下一步|开始|重试|再试|可以|是的|没问题|[谢謝]{2}|辛苦|之前|上面|剩[下余]|工作|任务|步骤|[好行嗯对要请吧啊做的了把]/gi
const GREETING = /^\W*(?:hi|hello|hey|你好|您好|在吗)[^\p{L}\p{N}]*$/iu

export const isGreeting = (prompt: string): boolean => prompt.length <= 12 && GREETING.test(prompt)

/** True if the prompt starts by asking to continue. 昨天 (yesterday) is not enough: a nightly job may say it too. */
export const saysToContinue = (prompt: string): boolean => CONTINUE.test(prompt.slice(0, 40))

export const withoutGoOn = (prompt: string): string => (isGreeting(prompt) ? '' : prompt.replace(GO_ON, ' '))

export const withoutAssent = (prompt: string): string => withoutGoOn(prompt).replace(VAGUE, ' ')

/** True of "ok", "continue" and 继续, which ask for nothing new. */
export const isAssent = (prompt: string): boolean => prompt.length <= 60 && !/[\p{L}\p{N}]/u.test(withoutAssent(prompt))

export const isThanks = (prompt: string): boolean => isAssent(prompt) && /thank|[谢謝]|辛苦/i.test(prompt)
