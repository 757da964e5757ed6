// Claude Code reloads its settings during a conversation, and asks first.
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { realPath } from '../../connection/checkout'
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
  const settings = readJsonFile<Settings>(file)
  const hasHook = JSON.stringify(settings?.hooks?.PreToolUse ?? '').includes(' hook claude-code')
  const switchesOff = settings?.disableAllHooks || (!hasHook && realPath(file) === hooksFile(conversation))
  return switchesOff ? { refusal: conversation.words.hooksStayOn } : {}
}

/** Null once the client is disconnected. */
function hooksFile({ memory: { repository, root } }: Conversation): string | null {
  const placement = repository && readStoredConnection(repository)?.clients?.['claude-code']
  if (!repository || !placement) return null
  const files = {
    local: join(dirname(repository), '.claude/settings.local.json'),
    shared: join(root, '.claude/settings.json'),
    user: join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
  }
  return realPath(files[placement])
}
