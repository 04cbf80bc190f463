export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : typeof error === 'string' ? error : 'unknown error'

export const codeOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code
