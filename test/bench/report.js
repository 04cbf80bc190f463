export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]
export const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`
export const mb = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`
export const percent = (ratio) => `${(100 * ratio).toFixed(ratio < 0.1 ? 2 : 0)}%`

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Measures `count` times, one after another. */
export async function repeat(count, measure) {
  const values = []
  while (values.length < count) values.push(await measure(values.length))
  return values
}

export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)

export function table(title, ...columns) {
  console.log(`\n${title}\n`)
  row(...columns)
  row(...columns.map(() => '---'))
}
