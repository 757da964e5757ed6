import { createHash } from 'node:crypto'

export const SEED = Number(process.env.ACTGATE_FAULTS_SEED ?? 4870)
export const IS_FULL = process.env.ACTGATE_FAULTS_FORM === 'full'

export function byForm<Value>(short: Value, full: Value): Value {
  return IS_FULL ? full : short
}

/** Whole numbers below a bound, which depend only on the seed and the name. */
export function randomSource(name: string): (bound: number) => number {
  let drawn = 0
  return (bound) => {
    drawn += 1
    return createHash('sha256').update(`${SEED} ${name} ${drawn}`).digest().readUInt32BE() % bound
  }
}

/** A figure for the person who reads the run's output. */
export function report(line: string): void {
  process.stdout.write(`   · ${line}\n`)
}
