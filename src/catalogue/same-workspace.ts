/** Which folders are the same workspace, or the same repository. */
import { resolve } from 'node:path'
import type { Scope } from '../config.ts'
import { comparable, realPath } from '../files/paths.ts'
import { checkoutAt, fingerprintOf, outermost } from '../git/repository.ts'
import type { Workspace } from '../store/rows.ts'

export async function workspaceAt(cwd: string): Promise<Workspace> {
  const real = await realPath(resolve(cwd))
  const own = await checkoutAt(real)
  const checkout = own && (await outermost(own))
  return {
    cwd,
    real: comparable(real),
    repository: checkout ? comparable(checkout.commonDir) : null,
    fingerprint: checkout ? await fingerprintOf(checkout) : null,
  }
}

export function inScope(scope: Scope, here: Workspace, other: Workspace): boolean {
  if (scope === 'global' || other.real === here.real) return true
  return scope === 'repository' && here.repository !== null && other.repository === here.repository
}
