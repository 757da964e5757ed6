import { isFolderGatedByUserSettings, isGatedByUserSettings } from '../connection/store'
import { Conversation } from './conversation'
import type { Fields, Translator } from './events'

/**
 * Hooks in the user's own settings hear every conversation, and act only on those of a connected repository.
 * A conversation stays in its repository wherever the agent goes.
 */
export function concerns(translator: Translator, payload: unknown): boolean {
  try {
    const event = translator.read(payload as Fields)
    if (event)
      return isGatedByUserSettings(new Conversation(translator, event).memory.repository, translator.client)
  } catch {
    // What cannot be read is judged by where the client started the hook.
  }
  return isFolderGatedByUserSettings(process.cwd(), translator.client)
}
