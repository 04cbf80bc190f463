/** Word lists for search. Search ignores stop words. A word with a meaning in code, such as "go", is not a stop word. */

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and any are as at be because been before being both but by can could did do does
  doing during each for from had has have having he her here hers herself him himself his how i if in into is it its
  itself just me more most my myself no nor not of on once only or other our ours own please same she should so some
  stuff such than that the their theirs them themselves then there these they thing things this those through to too
  until us very was we were what when where which while who whom whose why will with would you your yours`.split(/\s+/),
)

/** Chinese filler words and particles. The lookarounds protect common words that contain one, such as 目的 and 了解. */
export const CHINESE_STOPS =
  /[那这哪][个些次件]|[我你他咱]们|帮我|一下|一个|什么|怎么样?|如何|关于|之前|以前|上次|那会儿|东西|事情|还是|就是|是不是|有没有|(?<![目标])的|了(?!解)|(?<![求总饱中])和|(?<!参)与|(?<![申邀])请(?!求)|[吗呢吧啊呀把我你]/

/** Maps each irregular form to its base word, such as "broke" to "break", because the stemmer cannot. */
export const IRREGULAR: ReadonlyMap<string, string> = new Map(
  `begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,child children,
  choose chose chosen,come came,draw drew drawn,drive drove driven,eat ate eaten,fall fell fallen,feel felt,
  find found,fly flew flown,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,
  go went gone goes,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,index indices,keep kept,
  know knew known,lose lost,make made,mean meant,meet met,override overrode overridden,pay paid,rebuild rebuilt,
  rewrite rewrote rewritten,run ran,say said,see saw seen,sell sold,send sent,show shown,sing sang sung,sleep slept,
  speak spoke spoken,spend spent,take took taken,teach taught,tell told,think thought,throw threw thrown,
  understand understood,win won,write wrote written`
    .split(',')
    .map((forms) => forms.trim().split(' '))
    .flatMap(([base, ...forms]) => forms.map((form): [string, string] => [form, base!])),
)
