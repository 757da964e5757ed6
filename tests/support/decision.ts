import { inspect } from '@/cli/hook/inspect'
import { modeOf } from '@/lib/domain/modes'
import { DEFAULT_POLICY } from '@/lib/domain/policy'
import { applyRules } from '@/lib/domain/rules/apply'
import { classifyCall } from '@/lib/domain/tool-calls/classify'
import { decide } from '@/lib/domain/tool-calls/decide'

export const PLACES = { root: '/home/dev/shop', home: '/home/dev' }

/** The gate's decision. Without a `scope`, the run is in Plan. With `facts: null`, the gate may ask for them. */
export function decisionFor(
  call,
  {
    scope = null,
    facts = [],
    gitFacts = undefined,
    places = PLACES,
    rules = [],
    branch = 'fix',
    mode = 'implementation',
    allowed = false,
    canSandbox = false,
  } = {},
) {
  const policy = { ...DEFAULT_POLICY, rules }
  const classified = classifyCall(
    typeof call === 'string' ? { tool: 'Bash', kind: 'shell', command: call } : call,
    places,
  )
  return decide(
    {
      call: classified,
      attempt: { operation: 'Bash' },
      namedPaths: [],
      places,
      pathFacts: facts ? new Map(facts.map((fact) => [fact.path, fact])) : undefined,
      gitFacts,
      canInspect: true,
      canSandbox,
    },
    applyRules(classified, { rules, modeId: mode, inAct: scope !== null }),
    {
      runId: 'run',
      mode: modeOf(mode),
      act: scope && { id: 'act', revision: 1, files: scope, expiresAt: new Date(1) },
      policy,
      policyVersion: 1,
      now: new Date(0),
      branch,
      drift: new Map(),
      driftFolders: new Set(),
      othersWork: new Set(),
      needsTemplate: false,
      allowedRequestId: allowed ? 'request' : null,
    },
  )
}

/** The same with the facts that the hook finds in the real repository at `places.root`. */
export async function inspectedDecisionFor(call, options) {
  const first = decisionFor(call, { ...options, facts: null })
  if (first.decision !== 'inspect') return first
  const { request } = await inspect({ ...options.places, id: 'run' }, first, `${options.places.root}/.git`)
  return decisionFor(call, { ...options, facts: request.path_facts, gitFacts: request.git_facts })
}

/** The refusal's code, or else `allow`. */
export function outcomeOf(call, options) {
  const decision = decisionFor(call, options)
  return decision.code ?? decision.decision
}
