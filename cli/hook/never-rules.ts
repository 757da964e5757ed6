// The project's last known `never` rules. While the server is down reads pass, and these still refuse some of them.
import { join } from 'node:path'
import type { ProjectRule } from '@/lib/domain/policy'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from '../connection/files'
import type { Conversation } from './conversation'

export interface NeverRules {
  policy_version: number
  rules: ProjectRule[]
}

/** A token belongs to one project, so all conversations that use it share the file. */
function fileOf({ server }: Conversation): string {
  return join(
    stateFolder(),
    'never-rules',
    `${digest(`${server.connection?.url} ${server.connection?.token}`)}.json`,
  )
}

export function knownNeverRules(conversation: Conversation): NeverRules {
  return { policy_version: 0, rules: [], ...readJsonFile<NeverRules>(fileOf(conversation)) }
}

export function keepNeverRules(conversation: Conversation, rules: NeverRules): void {
  tryWriteJsonFile(fileOf(conversation), rules)
}

/** The server may go down before the first tool call has brought the rules. */
export async function fetchNeverRules(conversation: Conversation, project: string): Promise<void> {
  const { version, policy } = await conversation.server.perform('getPolicy', { project })
  keepNeverRules(conversation, {
    policy_version: version,
    rules: policy.rules.filter(({ effect }) => effect === 'never'),
  })
}
