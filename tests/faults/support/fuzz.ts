import { createContext, Script } from 'node:vm'
import fc from 'fast-check'
import { isActgateError } from '@/lib/domain/errors'
import { report, SEED } from './form'

/** Inputs are a few kilobytes and take about a millisecond, so only a hang comes near this. */
const HANG_MS = 20_000

const context = createContext({})
const call = new Script('work()')

/** Fails instead of hanging: V8 can interrupt a loop or a regular expression, where a timer cannot. */
export function watched<Value>(work: () => Value): Value {
  context.work = work
  return call.runInContext(context, { timeout: HANG_MS })
}

/** Null when the input is past a limit, which is the one way in which reading it may fail. */
export function withinLimits<Value>(work: () => Value): Value | null {
  try {
    return work()
  } catch (error) {
    if (isActgateError(error) && error.code === 'too_large') return null
    throw error
  }
}

/** A failure shows the smallest input that causes it. */
export function fuzz<Input>(
  what: string,
  numRuns: number,
  inputs: fc.Arbitrary<Input>,
  check: (input: Input) => void,
): void {
  fc.assert(
    fc.property(inputs, (input) => void watched(() => check(input))),
    { seed: SEED, numRuns },
  )
  report(`${numRuns} ${what}`)
}

const ODD_CHARACTERS = [
  ...'\0\r\t\x1b\u00a0\u200b\u202e\u2028\ufeff\ufdd0\ufdd2é\u0301字😀',
  '\ud800',
  '\r\n',
]

/** Real samples with pieces put in, repeated, cut out and copied about. */
export function damaged(samples: fc.Arbitrary<string>, shards: readonly string[]): fc.Arbitrary<string> {
  const edit = fc.record({
    kind: fc.constantFrom('insert', 'insert', 'insert', 'cut', 'copy'),
    at: fc.noBias(fc.nat()),
    length: fc.nat(60),
    shard: fc.oneof({ arbitrary: fc.constantFrom(...shards), weight: 6 }, fc.constantFrom(...ODD_CHARACTERS)),
    times: fc.constantFrom(1, 1, 1, 1, 1, 2, 3, 40, 400),
  })
  return fc.tuple(samples, fc.array(edit, { maxLength: 6 })).map(([sample, edits]) =>
    edits.reduce((text, { kind, at, length, shard, times }) => {
      const position = at % (text.length + 1)
      const [head, tail] = [text.slice(0, position), text.slice(position)]
      if (kind === 'cut') return head + tail.slice(length)
      return head + (kind === 'copy' ? tail.slice(0, length) : shard).repeat(times) + tail
    }, sample),
  )
}
