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

  const draft = await client.submitPlan({ id, parts: PLANS.draft })
  await agent.say(`Its first plan cannot be approved. Missing: ${draft.missing.join(', ')}.`)
  await client.submitPlan({ id, parts: PLANS.rest })
  await client.checkReply({ id, text: 'The plan is ready for your review.' })
  await agent.say(
    'It sends just those parts. Tick "Also allow follow-ups" when you press Act, and see the shorter way at the end.',
  )
  await agent.waitForAct()

  await agent.finish()
  await agent.commit(EDITS.counter)
  await agent.finish(TASKS.counter)

  await agent.commit(EDITS.guard)
  await agent.commit(
    EDITS.message,
    'The new reason "locked" needs a message, and messages live in this file.',
  )
  await agent.finish(TASKS.guard)

  await agent.report({ status: 'need_layer1_fix', context_for_handoff: HANDOFF })
  await agent.say(`It finds a fault in the design, and hands it back to planning: ${HANDOFF.trigger_reason}`)
  await client.submitPlan({ id, parts: PLANS.answer })
  await agent.say('A new revision answers the handoff.')
  await agent.waitForAct()

  await agent.commit(EDITS.sharedCounter)
  await agent.report({
    status: 'completed',
    summary: 'Accounts lock after five failures, on every replica.',
    tasks: [{ task: TASKS.replicas, status: 'done' }],
  })
  await client.checkReply({
    id,
    text: 'Done. An account now locks for ten minutes after five failed sign-ins.',
  })
  await agent.say('The work is complete, so the run is back in Plan. Shipping it needs no second approval:')
  await agent.tryCommand('git push origin lockout && gh pr create --fill')

  const request = 'Also add a note on the lock to the top of lockout.js.'
  const { run } = await client.sendMessage({ id, text: request })
  await agent.say(`The user asks: "${request}"`)
  await agent.say(
    run.act
      ? 'Your Act covers follow-ups, so it goes straight on.'
      : 'Your Act does not cover follow-ups, so that would need your review of one sentence.',
  )
  await agent.send(EDITS.followUp)
  await client.endTurn({ id })

  await agent.say(
    `\nAll of it is on the tape: ${url}\nSee the commits with: git -C "${repository}" log actgate/${id}`,
  )
}
