import { CLIENTS } from '@/clients'
import type { AnswerOf } from '@/lib/contracts/operations'
import { translate } from '@/lib/i18n/translate'
import { knownSandbox, type Sandbox } from '../../sandbox/support'
import type { Conversation } from '../conversation'
import type { Reply, ToolCall } from '../events'
import { SANDBOX_TEXT } from '../lazy/messages'

/** The start of a command that the hook has rewritten, up to the agent's own text. */
const REWRITTEN = /^[^\n]*\/sandbox\.cjs['"]? [^\n]*; exit\n/

/** The machine's sandbox, after a trial if one is due. Null when there is none that works. */
export async function findSandbox({ memory }: Conversation): Promise<Sandbox | null> {
  try {
    const known = knownSandbox(memory.root)
    return known === 'untried'
      ? (await (await import('../lazy/sandbox')).trySandbox(memory.root)).sandbox
      : known
  } catch {
    return null
  }
}

/** Some clients show the model the rewritten command, and a model may copy it. The gate then decides on the plain one. */
export function withPlainCommand(call: ToolCall): ToolCall {
  const command = call.kind === 'shell' ? call.command?.replace(REWRITTEN, '') : undefined
  return command === undefined || command === call.command
    ? call
    : { ...call, command, input: { ...call.input, command } }
}

/** Has the client run the command in the sandbox. */
export async function sendToSandbox(
  conversation: Conversation,
  sandbox: Sandbox,
  call: ToolCall,
  root: string,
  answer: AnswerOf<'checkToolCall'> & { runId: string },
): Promise<Reply> {
  const { language, memory, translator } = conversation
  const { rewriteCommand } = await import('../lazy/sandbox')
  const { rewrites } = CLIENTS[translator.client]
  if (!rewrites) return { refusal: translate(SANDBOX_TEXT, language, 'useTool') }
  const sandboxed = {
    command: call.command ?? '',
    runId: answer.runId,
    root,
    repository: memory.repository,
    language,
    answer,
  }
  return {
    input: { ...call.input, command: rewriteCommand(sandbox, sandboxed, rewrites) },
    isSandboxed: true,
  }
}

/** The MCP tool would get around the user's own rules for shell commands, so it is only for a client that needs it. */
export function refuseNeedlessTool({ language, translator }: Conversation): Reply | null {
  if (!CLIENTS[translator.client].rewrites) return null
  return { refusal: translate(SANDBOX_TEXT, language, 'useShell') }
}

/** What a briefing adds where the sandbox works: that code can be run, and where files last. */
export async function sandboxBriefing(conversation: Conversation, runId: string): Promise<string> {
  if (!(await findSandbox(conversation))) return ''
  const { scratchFolderOf } = await import('../lazy/sandbox')
  const key = CLIENTS[conversation.translator.client].rewrites ? 'briefing' : 'briefingForTool'
  try {
    return translate(SANDBOX_TEXT, conversation.language, key, { scratch: scratchFolderOf(runId) })
  } catch {
    return ''
  }
}

export async function tidySandbox({ memory }: Conversation, runId: string): Promise<void> {
  const sandbox = knownSandbox(memory.root)
  if (sandbox && sandbox !== 'untried') (await import('../lazy/sandbox')).tidyUp(runId, sandbox)
}
