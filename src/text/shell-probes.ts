/** Recognizes shell steps that only look, print or set up. For a probe such as `grep`, exit code 1 only means "no". */

const anyOf = (...lists: string[]): RegExp => new RegExp(String.raw`^(?:${lists.join('|')})(?:\.exe)?(?!\S)`, 'i')

/** Commands that answer "no" with exit code 1. */
const ASKING = String.raw`(?:git )?[erp]?grep|diff|rg|findstr|which|where|command -v|test|\[+|cmp|lsof|Get-\w+`
const PRINTING = String.raw`echo|printf|pwd|ls|dir|cat(?! ?>)|head|tail|sed(?! -i)|awk|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|type|find|stat|du|file|tree|ps|gci|gc|sls|select|(?:Test|Resolve|Select|Where|Sort|Measure|Format|Out|Write|Tee|ForEach)-\w+`
const REPORTING = String.raw`(?:\w+ )?git (?:-C \S+ |--no-pager )*(?:add|diff|log|show|grep|status|blame|branch|remote|rev-parse|ls-files)|(?:docker|kubectl)(?:[ -]compose)? (?:logs|ps)|pip3? (?:show|list)|\S+ (?:-{0,2}version|--help)$`
const SETTING_UP_SHELL = String.raw`cd|pushd|popd|(?:Set|Push|Pop)-Location|export|\$env:\S*|set|(?:source|\.) \S*(?:activate|env)\S*|chcp|exit|true`
/** Shell keywords, a comment, or a string or variable on its own, which PowerShell prints. */
const SYNTAX = String.raw`$|#.*|\[.*|for|done|fi|else|\}.*|\$_.*|(?:else)?(?:if|foreach) ?\(.*|(?:"[^"]*"|'[^']*'|\$\S*)$`

const ASKS = anyOf(ASKING)
const CHECKS_NOTHING = anyOf(
  String.raw`(?:xargs (?:-\S+ )*)?(?:${ASKING}|${PRINTING})`,
  REPORTING,
  SETTING_UP_SHELL,
  SYNTAX,
)

export const asksQuestion = (step: string): boolean => ASKS.test(step)

export const checksNothing = (step: string): boolean => CHECKS_NOTHING.test(step)
