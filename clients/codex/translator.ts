import type { Translator } from '@/cli/hook/events'
import { readCall, readDetails, withOrigin, writeReply } from '@/cli/hook/translation/shared-dialect'
import { codex } from './descriptor'
import { exitCodeInTranscript } from './exit-code'

export const translator: Translator = {
  client: codex.name,
  hearsBeforeTool: true,
  wakeCommand: (sessionId, message) => ['codex', 'queue', `--thread=${sessionId}`, `--message=${message}`],
  read: (payload) =>
    withOrigin(
      readDetails(payload, () => readCall(codex.tools, payload)),
      payload,
    ),
  exitCodeOf: (payload) => exitCodeInTranscript(String(payload.transcript_path), String(payload.tool_use_id)),
  // Codex takes a new input only together with `allow`, which there lifts neither its sandbox nor its prompt.
  write: (reply, type, payload) => writeReply(reply, type, payload, { permissionDecision: 'allow' }),
}
