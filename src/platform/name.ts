export const PLUGIN = 'session-continuity'
export const PACKAGE = `dsh-${PLUGIN}`
