import type { InputOf } from '@/lib/contracts/operations'
import { maskCommand } from '@/lib/domain/secrets/mask'
import type { Attempt } from '@/lib/domain/tape/events'
import { type ClassifiedCall, isUnreadableShell } from '@/lib/domain/tool-calls/classify'

const KEPT_AT_EACH_END = 8000

/** The call as the tape records it, apart from its paths. */
export function attemptOf(
  input: InputOf<'checkToolCall'>,
  { effect }: ClassifiedCall,
): Omit<Attempt, 'paths'> {
  const { tool, kind, command, cwd, root, call_id, subagent } = input
  return {
    operation: tool,
    ...(command === undefined || kind === 'write' ? {} : { command: shortened(command) }),
    ...((kind === 'shell' || isUnreadableShell(tool)) && effect !== 'read' ? { cwd, root } : {}),
    ...(call_id === undefined ? {} : { call_id }),
    ...(subagent === undefined ? {} : { subagent }),
  }
}

export function shortened(command: string): string {
  if (command.length <= 2 * KEPT_AT_EACH_END) {
    return command
  }
  // Masked first, since a secret that is cut in two no longer looks like one.
  const masked = maskCommand(command)
  const leftOut = masked.length - 2 * KEPT_AT_EACH_END
  if (leftOut <= 0) {
    return masked
  }
  return `${masked.slice(0, KEPT_AT_EACH_END)}\n[… ${leftOut} …]\n${masked.slice(-KEPT_AT_EACH_END)}`
}
