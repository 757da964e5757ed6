import fc from 'fast-check'
import { expect, it } from 'vitest'
import { isActgateError } from '@/lib/domain/errors'
import { EMPTY_TAPE, hashOf } from '@/lib/domain/tape/chain'
import { addFilePatch, HANDOFF, planText } from '../support/plans'
import { letActRunOut, workspace } from './support/workspace'

const folder = fc.constantFrom('one/', 'one/', 'two/', 'two/', 'locked/')
const folders = fc.uniqueArray(folder, { minLength: 1, maxLength: 2 })
const mode = fc.constantFrom('implementation', 'implementation', 'implementation', 'design', 'debug')
const ENDINGS = [
  'stop',
  'expire',
  'fail',
  'hand off',
  'problem',
  'new requirement',
  'request changes',
] as const

const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ kind: fc.constant('patch'), folders }) },
  {
    weight: 6,
    arbitrary: fc.record({
      kind: fc.constant('act'),
      lag: fc.constantFrom(0, 0, 0, 1),
      files: fc.option(folders),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constant('plan'),
      folders,
      complete: fc.constantFrom(true, true, false),
    }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('amend'), folders }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('mode'), mode }) },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constantFrom('agent acts', 'agent types Act', 'ok', 'mindset') }),
  },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom(...ENDINGS) }) },
)

it('commits exactly when the mode is implementation, an Act is live and every path is in scope', async () => {
  const { agent, reviewer, planned, repository, tape } = await workspace({
    policy: { protected_paths: ['locked/'] },
  })
  const seen = new Set<string>()

  async function play(
    firstMode: string,
    steps: (typeof step extends fc.Arbitrary<infer Step> ? Step : never)[],
  ) {
    const id = await planned({ mode: firstMode, files: ['one/', 'two/'] })
    // What a person would expect, kept apart from anything that the server says.
    const model = {
      mode: firstMode,
      revision: 1,
      complete: true,
      handoff: false,
      granted: null as string[] | null,
    }
    const commits: string[] = []
    const attempt = (request: Promise<unknown>) =>
      request.then(
        () => 'done',
        (error) => (isActgateError(error) ? error.code : Promise.reject(error)),
      )

    for (const [index, each] of steps.entries()) {
      if (each.kind === 'patch') {
        const patch = each.folders.map((name) => addFilePatch(`${name}${index}.txt`))
        const isAllowed =
          model.mode === 'implementation' &&
          each.folders.every((name) => name !== 'locked/' && model.granted?.includes(name))
        const answer = await agent('applyDiff', { id, patch: patch.join('') }).catch((error) => error)
        expect('commit' in answer, `step ${index}: ${answer.message}`).toBe(isAllowed)
        if (isAllowed) commits.unshift(answer.commit)
        seen.add(answer.code ?? 'commit')
      } else if (each.kind === 'act') {
        const { plan } = await reviewer('getRun', { id })
        await attempt(reviewer('act', { id, revision: model.revision - each.lag, files: each.files }))
        if (!model.granted && each.lag === 0 && model.complete && !model.handoff)
          model.granted = each.files ?? plan?.files ?? []
      } else if (each.kind === 'plan') {
        const markdown = planText({
          files: each.folders,
          goal: each.complete ? `Goal number ${index}.` : 'TBD',
        })
        await agent('submitPlan', { id, markdown })
        Object.assign(model, {
          revision: model.revision + 1,
          complete: each.complete,
          handoff: false,
          granted: null,
        })
      } else if (each.kind === 'amend') {
        await agent('amendPlan', { id, files: each.folders, reason: 'More' })
        Object.assign(model, { revision: model.revision + 1, granted: null })
      } else if (each.kind === 'mode') {
        await reviewer('changeMode', { id, mode_id: each.mode })
        if (each.mode !== model.mode) Object.assign(model, { mode: each.mode, granted: null })
      } else {
        const revision = model.revision
        const requests = {
          'agent acts': () => agent('act', { id, revision }),
          'agent types Act': () => agent('sendMessage', { id, text: 'Act', revision }),
          ok: () => reviewer('sendMessage', { id, text: 'ok', revision }),
          mindset: () => agent('switchMode', { mode: 'executor' }),
          stop: () => reviewer('revoke', { id }),
          expire: () => letActRunOut(id),
          fail: () => agent('reportResult', { id, status: 'failed' }),
          'hand off': () =>
            agent('reportResult', { id, status: 'need_layer1_fix', context_for_handoff: HANDOFF }),
          problem: async () => {
            await agent('addTask', { id, name: `Task ${index}` })
            await agent('updateTask', { id, task: `Task ${index}`, status: 'problem' })
          },
          'new requirement': () => agent('sendMessage', { id, text: 'Remove the footer instead' }),
          'request changes': () =>
            reviewer('review', { id, revision, verdict: 'request_changes', body: 'No' }),
        }
        await attempt(requests[each.kind]())
        if (each.kind === 'hand off' && model.granted) model.handoff = true
        if (ENDINGS.some((ending) => ending === each.kind)) model.granted = null
      }
    }

    expect(
      repository.git('rev-list', `--branches=actgate/${id}*`, '--not', 'main').split('\n').filter(Boolean),
    ).toEqual(commits)
    let previous = EMPTY_TAPE.headHash
    for (const { hash, ...content } of await tape(id)) {
      expect([content.prev_hash, hashOf(content)]).toEqual([previous, hash])
      previous = hash
    }
  }

  await fc.assert(fc.asyncProperty(mode, fc.array(step, { minLength: 12, maxLength: 20 }), play), {
    seed: 4870,
    numRuns: 25,
  })
  // The sequences must have reached every outcome, or the property would hold for want of trying.
  expect([...seen].sort()).toEqual([
    'act_required',
    'commit',
    'mode_violation',
    'protected_path',
    'scope_violation',
  ])
}, 180_000)
