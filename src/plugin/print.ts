import { PLUGIN } from '../platform/name.ts'

/** Prints to the terminal. What goes to DSH's own logger appears neither there nor in a file. */
export const print = (line: string): void => console.error(`${PLUGIN}: ${line}`)
