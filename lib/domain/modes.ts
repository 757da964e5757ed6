import { MODE_TEXT } from '@/lib/i18n/catalogs/modes'
import { joinList, localize } from '@/lib/i18n/translate'
import { ActgateError } from './errors'

export interface Mode {
  readonly id: string
  readonly allowsDiff: boolean
  readonly allowsCommit: boolean
}

const WRITING_MODE: Mode = Object.freeze({ id: 'implementation', allowsDiff: true, allowsCommit: true })

/** What each built-in mode is for. Rights are not listed here, so that no entry can grant one. */
export const BUILT_IN_MODES = Object.freeze({
  implementation: 'Changing code',
  design: 'Architecture',
  planning: 'Task planning',
  chat: 'Conversation',
  debug: 'Diagnosis',
  ops: 'Operations',
  test: 'Verification',
  release: 'Releases',
})
export type BuiltInModeId = keyof typeof BUILT_IN_MODES

/** What a mode allows follows from its id alone. Only `WRITING_MODE` may make diffs and commits. */
export function modeOf(id: string): Mode {
  return id === WRITING_MODE.id ? WRITING_MODE : Object.freeze({ id, allowsDiff: false, allowsCommit: false })
}

export interface ResolvedMode {
  mode: Mode
  defaulted: boolean
}

export function resolveMode(requested: string | null | undefined, knownIds: readonly string[]): ResolvedMode {
  if (requested === undefined || requested === null) {
    return { mode: WRITING_MODE, defaulted: true }
  }
  return { mode: modeOf(knownModeId(requested, knownIds)), defaulted: false }
}

/** The id as the table spells it. */
export function knownModeId(requested: string, knownIds: readonly string[]): string {
  const id = requested.normalize('NFKC').trim().toLowerCase()
  if (!knownIds.includes(id)) {
    const message = localize(MODE_TEXT, 'unknown', {
      mode: JSON.stringify(requested),
      known: joinList(knownIds),
    })
    throw new ActgateError('unknown_mode', message, { known_modes: knownIds })
  }
  return id
}
