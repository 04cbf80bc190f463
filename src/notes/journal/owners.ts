/** `owners.yml` says who may decide in each domain. It catches mistakes, and is not authentication. */
import { resolveInside } from '../../files/inside.ts'
import { MIB, namesIn, readBytes, decodeFile } from '../../files/read.ts'
import { JOURNAL_TEXT } from '../../messages/journal.ts'
import { causeOf, Refusal } from '../../messages/phrase.ts'
import { loadYaml } from '../../text/front-matter.ts'
import { isEntry, show } from './entries.ts'
import { JOURNAL } from './read.ts'

const same = (a: unknown, b: unknown): boolean =>
  show(a).normalize('NFKC').trim().toLowerCase() === show(b).normalize('NFKC').trim().toLowerCase()

async function readOwners(root: string): Promise<[domain: string, owners: string[]][]> {
  const name = (await namesIn(await resolveInside(root, JOURNAL))).findLast((each) => /^owners\.ya?ml$/i.test(each))
  const data = name && (await readBytes(await resolveInside(root, `${JOURNAL}/${name}`), MIB))
  if (!data) return []
  try {
    const loaded =
      loadYaml(
        decodeFile(data, name)
          .replace(/\u00a0|\u3000/g, ' ')
          .replace(/：/g, ': '),
      ) || {}
    if (!isEntry(loaded)) throw new Refusal(JOURNAL_TEXT.ownersShape)
    return Object.entries(loaded).map(([domain, value]) => {
      const owners = [value].flat()
      if (owners.every((owner) => typeof owner === 'string' && owner.trim())) return [domain, owners as string[]]
      throw new Refusal(JOURNAL_TEXT.ownerMissing(domain))
    })
  } catch (error) {
    throw new Refusal(JOURNAL_TEXT.ownersUnreadable(`${JOURNAL}/${name}`, causeOf(error)))
  }
}

/** Refuses unless `owner` may decide in all of `domains`. Anyone may decide in a domain that is not listed. */
export async function assertOwner(root: string, owner: unknown, domains: readonly unknown[]): Promise<void> {
  for (const [domain, listed] of await readOwners(root)) {
    const owners = listed.flatMap((each) => each.split(/[,，、]/))
    if (!domains.some((each) => same(each, domain)) || [...listed, ...owners].some((each) => same(each, owner)))
      continue
    throw new Refusal(JOURNAL_TEXT.notOwner(show(owner), domain, listed))
  }
}
