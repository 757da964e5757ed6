import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import {
  isSwitchMode,
  isUnreadableShell,
  resolveAgainstCwd,
  SANDBOX_TOOL,
} from '@/lib/domain/tool-calls/classify'
import { decide } from '@/lib/domain/tool-calls/decide'
import type { GateRequest } from '@/lib/domain/tool-calls/request'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { translate } from '@/lib/i18n/translate'
import { runJob } from '@/lib/infra/jobs/run'
import { settings } from '@/lib/infra/settings'
import type { Call } from '../access/caller'
import { hasUndeliveredEvents } from '../delivery/collect'
import { findAllowance, spendAllowance } from '../requests/allowances'
import { folderOf } from '../requests/record'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'
import type { Outcome, RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { attemptOf } from './attempt'
import { matchRules, runFacts } from './run-facts'

type Input = InputOf<'checkToolCall'>
type Answer = AnswerOf<'checkToolCall'>

/** Decides one tool call, and records the decision before the caller hears it. */
export async function checkToolCall(call: Call, input: Input): Promise<Answer> {
  const { cwd, root, home } = input
  const surroundings = { cwd, root, home, dataFolder: settings().dataFolder, mayUseSh: input.may_use_sh }
  const classified = await runJob('classifyCall', input.command?.length ?? 0, input, surroundings)
  if (isSwitchMode(input) && !input.command && classified.selfApproval === null) {
    await readRun(call, input.id)
    return { decision: 'allow', effect: 'read' }
  }
  const request: GateRequest = {
    call: classified,
    attempt: attemptOf(input, classified),
    namedPaths: (input.paths ?? []).map((path) => resolveAgainstCwd(path, cwd)),
    places: {
      root,
      home,
      temporaryFolders: input.temporary_folders,
      ownFolders: input.own_folders,
      ownFiles: input.own_files,
    },
    pathFacts: input.path_facts && new Map(input.path_facts.map((fact) => [fact.path, fact])),
    fileFacts:
      input.file_facts && new Map(input.file_facts.map((fact) => [resolveAgainstCwd(fact.path, cwd), fact])),
    gitFacts: input.git_facts,
    canInspect: input.can_inspect ?? false,
    canSandbox: input.can_sandbox === true && input.kind === 'shell',
  }
  const updates: Pick<Answer, 'has_news'> = {}
  return writeRun<Answer>(
    call,
    input.id,
    (write) => decideAndRecord(write, request, input, updates),
    async (tx) => {
      if (input.check_news) updates.has_news = await hasUndeliveredEvents(tx, call.caller, input)
    },
  )
}

async function decideAndRecord(
  write: RunWrite,
  request: GateRequest,
  input: Input,
  updates: Pick<Answer, 'has_news'>,
): Promise<Outcome<Answer>> {
  const { tx, run } = write
  if (run.swappedForId !== null) {
    const reason = translate(NOTICE_TEXT, run.project.policy.language, 'swapped', { runId: run.swappedForId })
    return { unchanged: { decision: 'deny', code: 'run_swapped', reason } }
  }
  const { call, places } = request
  // A tool that a person has allowed does not bring a command with it.
  const requested = { tool: input.tool, command: input.command, cwd: folderOf(input.cwd, places) }
  const mayBeRequested =
    call.effect !== 'read' && input.tool !== SANDBOX_TOOL && (input.command !== undefined || call.unknownTool)
  let allowance = mayBeRequested ? await findAllowance(tx, run, requested, input.root) : null
  // A person may also allow a shell such as PowerShell as a whole.
  if (isUnreadableShell(input.tool))
    allowance ??= await findAllowance(tx, run, { tool: input.tool }, input.root)
  const facts = { ...(await runFacts(write, request)), allowedRequestId: allowance?.id ?? null }
  const decision = decide(request, matchRules(run, call), facts)
  if (decision.decision === 'inspect') return { unchanged: decision }

  const { event, ...answer } = decision
  // The server's own data may lie on the same machine, in a place that the hook does not know.
  const hide = answer.decision === 'sandbox' ? { hide: [settings().dataFolder] } : {}
  return {
    run: allowance && answer.decision === 'allow' ? await spendAllowance(tx, run, allowance) : run,
    events: [event],
    answer: (saved) => ({
      ...answer,
      ...updates,
      ...hide,
      ...neverRulesSince(run, input.policy_version),
      seq: saved.seq,
    }),
  }
}

/** The hook keeps the `never` rules, to enforce them while the server is down. */
function neverRulesSince(
  { project }: RunRecord,
  knownVersion: number | undefined,
): Pick<Answer, 'never_rules'> {
  const { policy, policyVersion } = project
  if (knownVersion === undefined || knownVersion === policyVersion) return {}
  return {
    never_rules: {
      policy_version: policyVersion,
      rules: policy.rules.filter(({ effect }) => effect === 'never'),
    },
  }
}
