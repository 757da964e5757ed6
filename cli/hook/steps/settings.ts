// Claude Code reloads its settings during a conversation, and asks first.
import { dirname, join } from 'node:path'
import { readJsonFile } from '../../connection/files'
import { readStoredConnection } from '../../connection/store'
import type { Conversation } from '../conversation'
import type { Reply } from '../events'

interface Settings {
  disableAllHooks?: unknown
  hooks?: { PreToolUse?: unknown }
}

/** A script could otherwise end the gate for the rest of the conversation. */
export function settingsChanged(conversation: Conversation, file: string, hookFiles: string[]): Reply {
  const switchesOff = readJsonFile<Settings>(file)?.disableAllHooks || hasLostHooks(conversation, hookFiles)
  return switchesOff ? { refusal: conversation.t('hooksStayOn') } : {}
}

/** Asked whichever file changed, since a reload may read them all. */
function hasLostHooks({ memory: { repository }, translator }: Conversation, hookFiles: string[]): boolean {
  if (!repository || !readStoredConnection(repository)?.clients?.[translator.client]) return false
  // A linked worktree also reads the personal settings of the main one.
  const files = [...hookFiles, join(dirname(repository), '.claude/settings.local.json')]
  const hooks = files.map((path) => readJsonFile<Settings>(path)?.hooks?.PreToolUse)
  return !JSON.stringify(hooks).includes(` hook ${translator.client}`)
}
