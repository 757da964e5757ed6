import type { AnswerOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import { loadProject, projectView } from '../projects/record'
import { type Call, projectOf } from './caller'

export async function describeCaller({ caller }: Call): Promise<AnswerOf<'getCaller'>> {
  const projectId = projectOf(caller)
  return {
    type: projectId === null ? 'person' : 'agent',
    user: caller.user,
    project:
      projectId === null ? null : await projectView(database(), await loadProject(database(), projectId)),
    modes: caller.token?.modes ?? null,
    terminal_act: caller.token?.terminalAct ?? false,
    expires_at: caller.token?.expiresAt?.toISOString() ?? null,
    machine: caller.token?.machine ?? false,
  }
}
