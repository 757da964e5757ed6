import type { RequestOf } from '@/lib/contracts/operations'
import { planText } from '@/tests/support/plans'
import { cyclic } from './timing'

export const PLAN = planText({ files: ['src/a.ts', 'src/b.ts'] })

export interface SampleCall {
  request: Omit<RequestOf<'checkToolCall'>, 'id'>
  /** What the gate must answer during an Act on `PLAN`. */
  decision: 'allow' | 'deny'
}

const read = (path: string): SampleCall => ({
  request: { tool: 'Read', kind: 'read', paths: [path] },
  decision: 'allow',
})
const shell = (command: string): SampleCall => ({
  request: { tool: 'Bash', kind: 'shell', command },
  decision: 'allow',
})
const write = (path: string, decision: SampleCall['decision']): SampleCall => ({
  request: { tool: 'Edit', kind: 'write', paths: [path] },
  decision,
})

const TEN_CALLS: ((index: number) => SampleCall)[] = [
  (index) => read(`src/module-${index}.ts`),
  () => shell('git status --short'),
  (index) => read(`tests/module-${index}.test.ts`),
  (index) => shell(`grep -rn "greet${index}" src | head -20`),
  () => read('src/a.ts'),
  () => write('src/a.ts', 'allow'),
  () => read('package.json'),
  () => shell('git diff --stat && git log --oneline -5'),
  (index) => write(`src/outside-${index}.ts`, 'deny'),
  () => read('README.md'),
]

/** In each ten calls: five reads, three read commands, one write in scope and one outside it. */
export function sampleCall(index: number): SampleCall {
  const { request, decision } = cyclic(TEN_CALLS, index)(index)
  const place = { root: '/home/dev/shop', cwd: '.', home: '/home/dev' }
  return { request: { ...request, ...place, call_id: `call_${index}`, check_news: true }, decision }
}
