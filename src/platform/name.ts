export const PLUGIN = 'session-continuity'
