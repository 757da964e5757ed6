// Some clients give a sub-agent a conversation id of its own, and name at most its direct parent.
import { join } from 'node:path'
import type { ClientName } from '@/clients'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from '../../connection/files'

function fileOf(client: ClientName, id: string): string {
  return join(stateFolder(), 'conversations', `${digest(`${client} sub-agent ${id.slice(0, 1000)}`)}.json`)
}

/** The conversation of the user in which this agent works. A `parentId` is remembered for later events. */
export function rootConversation(client: ClientName, id: string, parentId?: string): string {
  const known = readJsonFile<{ root: string }>(fileOf(client, id))?.root
  if (known !== undefined || parentId === undefined || parentId === id) return known ?? id
  const root = rootConversation(client, parentId)
  tryWriteJsonFile(fileOf(client, id), { root })
  return root
}
