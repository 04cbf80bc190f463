import type { Digest } from '../work/digest-type.ts'
import { digestOf } from '../work/digest.ts'
import type { Header, Transcript } from '../work/transcript.ts'
import { withoutPrivatePast } from './privacy.ts'

export interface DigestedLog {
  header: Header
  digest: Digest | undefined
}

export const digested = (transcript: Transcript): DigestedLog => ({
  header: transcript.header,
  digest: digestOf(withoutPrivatePast(transcript)),
})
