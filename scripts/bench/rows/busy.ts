import { setTimeout as sleep } from 'node:timers/promises'
import type { Figure } from '../figures'
import { send } from '../http'
import { readAll } from '../pages'
import type { SeededSite } from '../seed'
import { addCaller, type Decide } from '../site'
import { percentile, timed } from '../timing'

const PACE_MS = 10
const QUIET_MS = 4000
const BUSY_MS = 4000

const AUDIT_QUERIES = [
  '/violations/summary',
  '/violations/groups?kind=blocked&limit=20',
  '/violations/groups?kind=drift&limit=5',
  '/violations?project=project-3&actor=agent-8&code=scope_violation',
  '/violations?reviewed=true',
  '/approvals?limit=30',
]

export async function measureBusy(site: SeededSite): Promise<Figure[]> {
  const decide = await addCaller(site)
  const download = (path: string) => () => send(`${site.api}${path}`, { token: site.token, discard: true })
  const loads = {
    'the export of all violations': download('/violations.csv'),
    'the export of all approvals': download('/approvals.csv'),
    'the export of the longest tape': download(`/runs/${site.longRunId}/tape.jsonl`),
    'audit queries over all time': () => readAll(site, AUDIT_QUERIES),
  }
  await pacedDecisions(decide, sleep(QUIET_MS))

  const figures: Figure[] = []
  for (const [name, load] of Object.entries(loads)) {
    const quiet = await pacedDecisions(decide, sleep(QUIET_MS))
    const busy = await pacedDecisions(decide, repeat(load))
    figures.push({
      measure: `A decision's p95 during ${name}`,
      unit: 'ms',
      value: percentile(busy, 0.95),
      against: { name: 'quiet', value: percentile(quiet, 0.95) },
      target: { atMost: 5 },
    })
  }
  return figures
}

async function repeat(load: () => Promise<unknown>): Promise<void> {
  for (const start = performance.now(); performance.now() - start < BUSY_MS; ) await load()
}

/** They start by the clock. A caller that waited for each answer would count a long stall only once. */
async function pacedDecisions(decide: Decide, until: Promise<unknown>): Promise<number[]> {
  const started: Promise<number>[] = []
  const timer = setInterval(() => started.push(timed(decide)), PACE_MS)
  await until.finally(() => clearInterval(timer))
  return Promise.all(started)
}
