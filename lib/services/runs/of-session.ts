import { database } from '@/lib/infra/database/client'
import { type Caller, reachedProjects } from '../access/caller'

/** The newest run whose session key is `<session>:<anything>`. */
export async function newestRunOfSession(caller: Caller, session: string): Promise<string | null> {
  const run = await database().run.findFirst({
    where: { projectId: reachedProjects(caller), sessionKey: { startsWith: `${session}:` } },
    orderBy: { createdAt: 'desc' },
    select: { id: true },
  })
  return run?.id ?? null
}
