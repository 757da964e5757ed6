import { setTimeout as pause } from 'node:timers/promises'
import { type ActgateClient, isActgateError, type Run } from '@/sdk/client'
import type { Edit } from './code'
import { TITLE } from './plans'

/** The moves of an agent, narrated on the terminal. It copes with whatever the reviewer does. */
export class ScriptedAgent {
  readonly client: ActgateClient
  readonly run: Run
  private readonly pauseMs: number

  private constructor(client: ActgateClient, run: Run, pauseMs: number) {
    this.client = client
    this.run = run
    this.pauseMs = pauseMs
  }

  static async start(client: ActgateClient, pauseMs: number): Promise<ScriptedAgent> {
    return new ScriptedAgent(client, await client.createRun({ title: TITLE, client: 'demo' }), pauseMs)
  }

  async say(text: string): Promise<void> {
    process.stdout.write(`${text}\n`)
    await pause(this.pauseMs)
  }

  /** Sends a patch, and gives the gate's code if it is refused. */
  async send(edit: Edit): Promise<string | null> {
    try {
      const { commit } = await this.client.applyDiff({
        id: this.run.id,
        patch: edit.patch,
        message: edit.message,
      })
      await this.say(`  ✓ committed ${commit.slice(0, 7)}  ${edit.path}`)
      return null
    } catch (error) {
      if (
        !isActgateError(error) ||
        !['act_required', 'scope_violation', 'mode_violation'].includes(error.code)
      ) {
        throw error
      }
      await this.say(`  ✗ refused (${error.code})  ${edit.path}`)
      return error.code
    }
  }

  /** Gets an edit committed, asking for its path or waiting for a new Act if it must. */
  async commit(edit: Edit, reason = 'The plan cannot be carried out without this file.'): Promise<void> {
    for (let refusal = await this.send(edit); refusal !== null; refusal = await this.send(edit)) {
      if (refusal === 'mode_violation') {
        throw new Error('The run is now in a mode that changes no code, so the demo ends here.')
      }
      if (refusal === 'scope_violation') {
        await this.client.amendPlan({ id: this.run.id, files: [edit.path], reason })
        await this.say('That path is not in the approved scope, so it asks for it with an amendment.')
      }
      await this.waitForAct()
    }
  }

  async waitForAct(): Promise<void> {
    const { id, url } = this.run
    let updates = await this.client.wait({ id, timeout: 0 })
    if (isApproved(updates.run)) {
      return
    }
    process.stdout.write(`\n→ Waiting for your Act on revision ${updates.run.plan?.revision}: ${url}\n\n`)
    while (!isApproved(updates.run)) {
      if (
        updates.events.some(
          ({ event_type: type }) => type === 'review_submitted' || type === 'message_received',
        )
      ) {
        const text = 'I got your words, but I am a script and cannot revise my plan. Press Act to go on.'
        await this.client.checkReply({ id, text })
      }
      updates = await this.client.wait({ id })
    }
    const { approver, note } = updates.run.act
    await this.say(`${approver.name} pressed Act.${note ? ` Note: ${note}` : ''}`)
  }

  /** A result needs an Act, and the reviewer may have pressed Stop. */
  async report(result: Omit<Parameters<ActgateClient['reportResult']>[0], 'id'>): Promise<void> {
    await this.waitForAct()
    await this.client.reportResult({ ...result, id: this.run.id })
  }

  /** Finishing a task starts the next one. With none, the first starts. */
  async finish(...names: string[]): Promise<void> {
    await this.client.updateTasks({ id: this.run.id, tasks: names.map((task) => ({ task, status: 'done' })) })
    await pause(this.pauseMs / 2)
  }

  /** Only asks the gate, since the demo's repository has no remote. */
  async tryCommand(command: string): Promise<void> {
    const { code } = await this.client.checkToolCall({
      id: this.run.id,
      tool: 'shell',
      kind: 'shell',
      command,
    })
    await this.say(code ? `  ✗ not allowed (${code})  ${command}` : `  ✓ allowed  ${command}`)
  }
}

/** An Act with follow-ups stays live while an amendment waits. */
function isApproved(run: Run): run is Run & { act: NonNullable<Run['act']> } {
  return run.act !== null && run.verdict === 'approved'
}
