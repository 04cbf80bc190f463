/** The commands of a script, each with its pipeline, and with what it has in quotes left out. */
export const statementsOf = (script: string): string[] =>
  script.replace(/"[^"]*"|'[^']*'/g, '""').split(/&&|\|\||[;\n]/)
