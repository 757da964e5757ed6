// A conversation that was cleared, forked or resumed under a new id starts a new run. The new run links to the earlier
// one, so that a person can send the conversation back to it.
import { checkInsAt, lastCheckIn } from '../connection/check-ins'
import { readJsonFile } from '../connection/files'
import type { Conversation, Memory } from './conversation'
import type { Continuation } from './events'
import { conversationFile, sessionKeyOf } from './session'

/** The end of a turn is noted a moment after the model's last reply. */
const SAME_MOMENT_MS = 15_000

/**
 * Finds the run that a new conversation continues: by the earlier session's id, else by the time of its last reply, else the
 * run of this client's last conversation in the work tree.
 */
export function findEarlierRun(
  { translator, memory }: Conversation,
  clues: Continuation = {},
): string | undefined {
  const { client } = translator
  const { sessionId, lastReplyAt } = clues
  const named = sessionId && readJsonFile<Memory>(conversationFile(sessionKeyOf(client, sessionId)))?.runId
  if (named) return named
  if (lastReplyAt !== undefined) {
    const distance = ({ at }: { at: number }): number => Math.abs(at - lastReplyAt)
    const [nearest] = checkInsAt(memory.root, client).sort((one, other) => distance(one) - distance(other))
    if (nearest && distance(nearest) < SAME_MOMENT_MS) return nearest.run_id
  }
  return lastCheckIn(memory.root, client)?.run_id
}
