/** What a script of bash or PowerShell runs. */

const QUOTED = /"[^"]*"|'[^']*'/g
const AROUND_A_PROGRAM = /^\s*(?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)*|2>&1/g
/** These set the scene, or print and filter text, whatever errors that text speaks of. */
const ONLY_PRINTS =
  /^(?:$|\$env:|(?:xargs (?:-\S+ )*)?(?:cd|export|echo|ls|cat(?! ?>)|head|tail|sed(?! -i)|awk|[er]?grep|rg|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|git (?:diff|log|show|grep|status)|type|findstr|Get-Content|(?:Select|Where|Sort|Measure|Format|Out|Write)-\w+)(?![\w-]))/i

/** Each program with its arguments, but for those that only print. */
export const programsOf = (script: string): string[] =>
  script
    .replace(QUOTED, (quoted) => quoted.replace(/[;&|\n]/g, ' '))
    .split(/&&|[;|\n]/)
    .map((each) => each.replace(AROUND_A_PROGRAM, '').trim())
    .filter((each) => !ONLY_PRINTS.test(each))
