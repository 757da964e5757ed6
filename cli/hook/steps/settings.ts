// Claude Code reloads its settings during a conversation, and asks first.
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { readJsonFile } from '../../connection/files'
import { readStoredConnection } from '../../connection/store'
import type { Conversation } from '../conversation'
import type { Reply } from '../events'

interface Settings {
  disableAllHooks?: unknown
  hooks?: { PreToolUse?: unknown }
}

/** A script, or just `git clean -x`, could otherwise end the gate for the rest of the conversation. */
export function settingsChanged(conversation: Conversation, file: string): Reply {
  const switchesOff = readJsonFile<Settings>(file)?.disableAllHooks || hasLostHooks(conversation)
  return switchesOff ? { refusal: conversation.words.hooksStayOn } : {}
}

/** Asked whichever file changed, since a reload may read them all. */
function hasLostHooks({ memory: { repository, root } }: Conversation): boolean {
  const placement = repository && readStoredConnection(repository)?.clients?.['claude-code']
  if (!repository || !placement) return false
  const files = {
    local: join(dirname(repository), '.claude/settings.local.json'),
    shared: join(root, '.claude/settings.json'),
    user: join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
  }
  const hooks = readJsonFile<Settings>(files[placement])?.hooks?.PreToolUse
  return !JSON.stringify(hooks ?? '').includes(' hook claude-code')
}
