import type { Conversation } from '../conversation'
import type { Reply } from '../events'

/** `actgate doctor` offers the hook a write from this conversation. It is always refused, and starts no run. */
export const PROBE_SESSION = 'actgate-doctor'
export const PROBE_ANSWER = 'Actgate refuses this trial write, as it should.'

export async function answerProbe({ server }: Conversation): Promise<Reply> {
  // A real write would need these too.
  await Promise.all([import('../lazy/inspect'), import('../lazy/work-tree')])
  await server.perform('getCaller', {})
  return { refusal: PROBE_ANSWER }
}
