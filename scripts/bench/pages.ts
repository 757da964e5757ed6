import { addDays, dayOf } from '@/lib/domain/audit/period'
import { send } from './http'
import type { SeededSite } from './seed'

/** What each page reads when it opens. Its HTML is left out: that costs the same at any size. */
const READS = {
  'The inbox': () => ['/inbox', '/inbox?limit=1'],
  'A run page': ({ usualRunId }) =>
    ['', '/plans', '/reviews', '/changes', '/tape?after=40&limit=8'].map(
      (part) => `/runs/${usualRunId}${part}`,
    ),
  'A tape page': ({ longRunId }) =>
    ['/tape/overview', '/timeline', '/tape/chain'].map((part) => `/runs/${longRunId}${part}`),
  'The audit page': ({ endedAt }) => {
    const period = `from=${addDays(dayOf(endedAt), -29)}`
    return [
      `/violations/summary?${period}`,
      `/violations/groups?${period}&kind=drift&limit=5`,
      `/violations/groups?${period}&kind=blocked&limit=20`,
    ]
  },
} satisfies Record<string, (site: SeededSite) => string[]>

export type PageName = keyof typeof READS

export const PAGE_NAMES = Object.keys(READS) as PageName[]

export async function readAll({ api, token }: SeededSite, paths: string[]): Promise<void> {
  for (const path of paths) await send(`${api}${path}`, { token, discard: true })
}

export function readPage(site: SeededSite, name: PageName): Promise<void> {
  return readAll(site, READS[name](site))
}
