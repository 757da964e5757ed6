import { execFileSync } from 'node:child_process'

/** Call it after writing many files. A timed sync would otherwise wait for them too. */
export function settleDisk(): void {
  if (process.platform !== 'win32') execFileSync('sync')
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length * share)] ?? Number.NaN
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5)
}

/** Each one's median in milliseconds. They alternate, so that a slow moment of the machine hits them alike. */
export async function interleaved<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds, warmUp }: { rounds: number; warmUp: number },
): Promise<Record<Name, number>> {
  const lanes = Object.entries<() => unknown>(contenders).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }))
  for (let round = -warmUp; round < rounds; round += 1) {
    for (const { work, times } of round % 2 === 0 ? lanes : lanes.toReversed()) {
      const time = await timed(work)
      if (round >= 0) times.push(time)
    }
  }
  return Object.fromEntries(lanes.map(({ name, times }) => [name, median(times)])) as Record<Name, number>
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index))
}

export function cyclic<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length]
  if (item === undefined) throw new Error('The list is empty.')
  return item
}
