import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { MODE_NAMES, switchMode as mindsetFor } from '@/lib/domain/mindsets'
import { DEFAULT_POLICY } from '@/lib/domain/policy'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { joinList, localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import { type Call, type Caller, projectOf } from '../access/caller'
import { loadProject } from '../projects/record'

export async function languageOf(caller: Caller): Promise<Language> {
  const projectId = projectOf(caller)
  const policy = projectId === null ? DEFAULT_POLICY : (await loadProject(database(), projectId)).policy
  return policy.language
}

/** Advice only: it reads the project's language and writes nothing. */
export async function switchMode(
  { caller }: Call,
  input: InputOf<'switchMode'>,
): Promise<AnswerOf<'switchMode'>> {
  const name = MODE_NAMES.find((known) => known === input.mode.trim().toLowerCase())
  if (!name) {
    const message = localize(ERROR_TEXT, 'modes.unknownMindset', {
      mode: JSON.stringify(input.mode),
      known: joinList(MODE_NAMES),
    })
    throw new ActgateError('unknown_mode', message, { known_modes: MODE_NAMES })
  }
  return mindsetFor(name, input.language ?? (await languageOf(caller)))
}
