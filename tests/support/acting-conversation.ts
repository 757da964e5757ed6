import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { conversationAt } from './installed-hooks'
import { planText } from './plans'
import { runIdIn } from './run-hook'
import type { Workstation } from './workstation'

const IDENTITY = {
  GIT_AUTHOR_NAME: 'Developer',
  GIT_AUTHOR_EMAIL: 'developer@example.com',
  GIT_COMMITTER_NAME: 'Developer',
  GIT_COMMITTER_EMAIL: 'developer@example.com',
}

/** Runs a script in the station's repository, with the usual programs. */
export function shellIn(station: Workstation, script: string) {
  const env = { ...station.env, ...IDENTITY, PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv
  return execFileSync('sh', ['-ec', script], { cwd: station.root, env, encoding: 'utf8', stdio: 'pipe' })
}

/** A conversation of Claude Code in a connected repository, whose plan for these paths has been approved. */
export async function actingConversation(station: Workstation, files: string[], env = {}) {
  const { agent, person } = station.team
  const conversation = conversationAt(station, station.root, 'claude-code', env)
  const id = runIdIn((await conversation.start()).context) ?? ''
  async function approve(paths: string[]) {
    const { revision } = await agent.submitPlan({ id, markdown: planText({ files: paths }) })
    await person.act({ id, revision })
  }
  await approve(files)
  await conversation.send('UserPromptSubmit', { prompt: 'ok' })

  /** One call of a tool, which does what the script does. Returns the refusal, or else what the agent is told after it. */
  async function call(tool_name: string, tool_input: object, work: string | (() => Promise<unknown>)) {
    const fields = { tool_name, tool_input, tool_use_id: randomUUID() }
    const { refusal } = await conversation.send('PreToolUse', fields)
    if (refusal) return { refusal }
    if (typeof work === 'string') shellIn(station, work)
    else await work()
    return conversation.send('PostToolUse', { ...fields, tool_response: { stdout: '' } })
  }
  return {
    ...{ ...conversation, id, approve, call },
    /** The gate sees only a program of unknown effect. */
    script: (script: string) => call('Bash', { command: './task' }, script),
    command: (command: string) => call('Bash', { command }, command),
    run: () => person.getRun({ id }),
  }
}
