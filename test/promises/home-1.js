// `home-1/` is the marks and settings that commit a0e5df9 wrote under `$DSH_HOME/session-continuity/`. Never edit it.
import { cpSync } from 'node:fs'
import { join } from 'node:path'

export const copyHome1 = (home) =>
  cpSync(join(import.meta.dirname, 'home-1'), join(home, 'session-continuity'), { recursive: true })

/** The sessions that it hides, by how each was hidden. `rootAt` is the time of the first prompt. */
export const HIDDEN = {
  forget: { id: 'session-11111111-0000-4000-8000-000000000001', rootAt: 1797760801000 },
  '/continuity private': { id: 'session-d41bf6c3-acc8-47ea-b344-412b7ce7a29e', rootAt: 1798524617320 },
  'DSH_CONTINUITY=off': { id: 'session-2c613828-d603-43b9-ab6f-f674aa6a5c4b', rootAt: 1798524621268 },
}
