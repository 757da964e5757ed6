import type { ScriptedAgent } from './agent'
import { EDITS } from './code'
import { HANDOFF, PLANS, TASKS } from './plans'

export async function playStory(agent: ScriptedAgent, repository: string): Promise<void> {
  const { client } = agent
  const { id, url } = agent.run
  await agent.say(
    `This agent is a script, not a model. Everything that it meets is real.\nFollow it at ${url}\n`,
  )
  await client.sendMessage({ id, text: 'Lock an account for ten minutes after five failed sign-ins.' })

  await agent.say('It starts in Plan, and tries to write anyway.')
  await agent.send(EDITS.counter)

  const draft = await client.submitPlan({ id, markdown: PLANS.incomplete })
  await agent.say(`Its first plan cannot be approved. Missing: ${draft.missing.join(', ')}.`)
  await client.submitPlan({ id, markdown: PLANS.complete })
  await client.checkReply({ id, text: 'The plan is ready for your review.' })
  await agent.say('Its second plan has all five parts.')
  await agent.waitForAct()

  await agent.setTask(TASKS.counter, 'in_progress')
  await agent.commit(EDITS.counter)
  await agent.setTask(TASKS.counter, 'done')

  await agent.setTask(TASKS.guard, 'in_progress')
  await agent.commit(EDITS.guard)
  await agent.commit(
    EDITS.message,
    'The new reason "locked" needs a message, and messages live in this file.',
  )
  await agent.setTask(TASKS.guard, 'done')

  await agent.setTask(TASKS.replicas, 'in_progress')
  await agent.report({ status: 'need_layer1_fix', context_for_handoff: HANDOFF })
  await agent.say(`It finds a fault in the design, and hands it back to planning: ${HANDOFF.trigger_reason}`)
  await client.submitPlan({ id, markdown: PLANS.answer })
  await agent.say('A new revision answers the handoff.')
  await agent.waitForAct()

  await agent.commit(EDITS.sharedCounter)
  await agent.setTask(TASKS.replicas, 'done')
  await agent.report({ status: 'completed', summary: 'Accounts lock after five failures, on every replica.' })
  await client.checkReply({
    id,
    text: 'Done. An account now locks for ten minutes after five failed sign-ins.',
  })
  await agent.say('The work is complete, so the run is back in Plan. One more patch:')
  await agent.send(EDITS.afterthought)

  await agent.say(
    `\nAll of it is on the tape: ${url}\nSee the commits with: git -C "${repository}" log actgate/${id}`,
  )
}
