import type { AnswerOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import { type Call, projectOf } from '../access/caller'
import { projectRecord, projectView } from './record'

export async function listProjects({ caller }: Call): Promise<AnswerOf<'listProjects'>> {
  const rows = await database().project.findMany({
    where: { id: projectOf(caller) ?? undefined },
    orderBy: { name: 'asc' },
  })
  return { projects: rows.map((row) => projectView(projectRecord(row))) }
}
