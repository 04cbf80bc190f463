/** What the store keeps about a chat of this host, behind the gate. */
import type { Catalogue } from '../../catalogue/catalogue.ts'
import type { Session } from '../../logs/host-types.ts'
import { saveJson, storedJson, storedLineage } from '../../store/sessions.ts'

export async function saveForChat<T>(
  catalogue: Catalogue,
  { header: { id, cwd } }: Session,
  table: 'reports' | 'outcomes',
  change: (stored: T | undefined) => T,
): Promise<void> {
  if (!cwd || !(await catalogue.workspaces.get(cwd))) return
  const gate = await catalogue.gate()
  await catalogue.store.write((sql) => {
    if (gate.admits({ id, lineage: storedLineage(sql, id) }))
      saveJson(sql, table, id, change(storedJson(sql, table, id)))
  })
}
