import { modeOf } from '@/lib/domain/modes'
import { DEFAULT_POLICY } from '@/lib/domain/policy'
import { applyRules } from '@/lib/domain/rules/apply'
import { classifyCall } from '@/lib/domain/tool-calls/classify'
import { decide } from '@/lib/domain/tool-calls/decide'

export const PLACES = { root: '/home/dev/shop', home: '/home/dev' }

/** The gate's decision for a client that cannot look at its files. Without a `scope`, the run is in Plan. */
export function decisionFor(
  call,
  {
    scope = null,
    facts = [],
    places = PLACES,
    rules = [],
    branch = 'fix',
    mode = 'implementation',
    allowed = false,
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
      pathFacts: new Map(facts.map((fact) => [fact.path, fact])),
      canInspect: false,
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
      othersWork: new Set(),
      needsTemplate: false,
      allowedRequestId: allowed ? 'request' : null,
    },
  )
}

/** The refusal's code, or else `allow`. */
export function outcomeOf(call, options) {
  const decision = decisionFor(call, options)
  return decision.code ?? decision.decision
}
