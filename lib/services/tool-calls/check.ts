import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { NOTICES } from '@/lib/domain/phase/notices'
import { applyRules } from '@/lib/domain/rules/apply'
import { fromRoot, isSwitchMode } from '@/lib/domain/tool-calls/classify'
import { decideAtGate, decideBeforeGate, type Question } from '@/lib/domain/tool-calls/decide'
import { runJob } from '@/lib/infra/jobs/run'
import { settings } from '@/lib/infra/settings'
import type { Call } from '../access/caller'
import { hasNews } from '../news/collect'
import { readRun } from '../runs/read-run'
import { gateContext, needsTemplate } from '../runs/record'
import { type Outcome, type RunWrite, writeRun } from '../runs/write-run'
import { openDrift } from '../work-tree/drift'
import { attemptOf } from './attempt'

type Answer = AnswerOf<'checkToolCall'>

/** Decides one tool call, and records the decision before the caller hears it. */
export async function checkToolCall(call: Call, input: InputOf<'checkToolCall'>): Promise<Answer> {
  const { cwd, root, home } = input
  const surroundings = { cwd, root, home, dataFolder: settings().dataFolder }
  const classified = await runJob('classifyCall', input.command?.length ?? 0, input, surroundings)
  if (isSwitchMode(input) && !input.command && classified.selfApproval === null) {
    await readRun(call, input.id)
    return { decision: 'allow', effect: 'read' }
  }
  const question: Question = {
    call: classified,
    attempt: attemptOf(input),
    namedPaths: (input.paths ?? []).map((path) => fromRoot(path, cwd)),
    places: { root, home, temporaryFolders: input.temporary_folders, ownFolders: input.own_folders },
    facts: input.path_facts && new Map(input.path_facts.map((fact) => [fact.path, fact])),
    canInspect: input.can_inspect ?? false,
  }
  return writeRun<Answer>(call, input.id, (write) => decide(write, question, input.check_news ?? false))
}

async function decide(write: RunWrite, question: Question, checksNews: boolean): Promise<Outcome<Answer>> {
  const { tx, run, caller, now } = write
  if (run.swappedForId !== null) {
    const reason = NOTICES[run.project.policy.language].swapped(run.swappedForId)
    return { unchanged: { decision: 'deny', code: 'run_swapped', reason } }
  }
  const { modeId, project } = run
  const { policy, policyVersion } = project
  const standing = {
    modeId,
    policy,
    policyVersion,
    needsTemplate: needsTemplate(run),
  }
  const ruling = applyRules(question.call, { rules: policy.rules, modeId, inAct: run.phase === 'act' })
  // Most calls are reads, and those need not load the Act.
  const decision =
    decideBeforeGate(question, ruling, standing) ??
    decideAtGate(question, ruling, standing, await gateContext(tx, run, now), await driftedPaths(write))
  if (decision.decision === 'inspect') {
    return { unchanged: decision }
  }
  const { event, ...answer } = decision
  const news = checksNews ? { has_news: await hasNews(tx, caller, run) } : {}
  return { run, events: [event], answer: (saved) => ({ ...answer, ...news, seq: saved.seq }) }
}

async function driftedPaths({ tx, run }: RunWrite): Promise<Set<string>> {
  return new Set((await openDrift(tx, run)).map((file) => file.path))
}
