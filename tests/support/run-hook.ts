import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'

/** Runs a hook's command as a client does, and reads the reply in any client's dialect. */
export async function runHook(command: string, payload: object | string, cwd: string, env: object) {
  const child = spawn('/bin/sh', ['-c', command], { cwd, env: env as NodeJS.ProcessEnv })
  child.stdin.on('error', () => {}).end(typeof payload === 'string' ? payload : JSON.stringify(payload))
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  const output = JSON.parse(stdout || '{}')
  const fields = { ...output, ...output.hookSpecificOutput }
  const reason = fields.permissionDecisionReason ?? fields.agent_message ?? fields.reason
  return {
    code,
    output,
    refusal: code === 0 ? reason : stderr,
    context: fields.additionalContext ?? fields.additional_context,
    input: fields.updatedInput ?? fields.updated_input ?? fields.modifiedArgs,
  }
}

/** The run that a briefing or a refusal names. */
export function runIdIn(words: string) {
  return /\brun (run_\w+)/.exec(words)?.[1]
}
