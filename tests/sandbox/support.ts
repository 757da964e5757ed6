import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connectedConversation, type servedProject } from '../support/hook'

/** A conversation in Plan whose commands go through the real hook, and then run as the client would run them. */
export async function planning(project: Awaited<ReturnType<typeof servedProject>>, variables = {}) {
  const conversation = connectedConversation(project)
  Object.assign(conversation.env, { PATH: process.env.PATH, SHELL: '/bin/bash', ...variables })
  const briefing = (await conversation.send('SessionStart', { source: 'startup' })).context

  /** The promise gives the exit code and the output. `output` fills while the command runs. */
  async function start(command: string, { cwd = conversation.root, before = '' } = {}) {
    const answer = await conversation.shell(command, { cwd })
    if (!answer.command) throw new Error(`${command} was not sandboxed: ${answer.refusal}`)
    const child = spawn('bash', ['-c', before + answer.command], {
      cwd,
      env: conversation.env,
      detached: true,
    })
    const output = { stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr']) {
      child[stream].on('data', (text) => {
        output[stream] += text
      })
    }
    return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) }
  }
  const sandboxed = async (command: string, options = {}) => (await start(command, options)).ended
  return { ...conversation, briefing, start, sandboxed }
}

/** A command of unknown effect that runs this JavaScript. */
export function script(code: string) {
  return `node -e '${code.replaceAll("'", `'"'"'`)}'`
}
