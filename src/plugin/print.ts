import { PLUGIN } from '../platform/name.ts'

/** DSH's own logger reaches neither terminal nor file. */
export const print = (line: string): void => console.error(`${PLUGIN}: ${line}`)
