// `npm run bench`. docs/performance.md describes each row.
import { availableParallelism, cpus, loadavg } from 'node:os'
import { Command, InvalidArgumentError, Option } from 'commander'
import { ensureBuilt } from '../setup/steps.mjs'
import { type Figure, isMissed, TABLE_HEAD, tableLine } from './figures'
import { measureBusy } from './rows/busy'
import { measureEdits } from './rows/edits'
import { measureHook } from './rows/hook'
import { measureMemory, renderPages } from './rows/memory'
import { measureReview } from './rows/review'
import { measureScale } from './rows/scale'
import { measurePostgresql, measureThroughput } from './rows/throughput'
import { measureWake } from './rows/wake'
import { type SeededSite, serveSeeded } from './seed'

const ROW_NAMES = [
  'scale',
  'busy',
  'throughput',
  'wake',
  'hook',
  'review',
  'memory',
  'postgresql',
  'edits',
] as const
type RowName = (typeof ROW_NAMES)[number]

const options = new Command('npm run bench --')
  .description('Measures the built program against its targets, and exits with 1 if one is missed')
  .addOption(new Option('--only <rows...>', 'measure only these').choices(ROW_NAMES))
  .option('--runs <count>', 'runs in the seeded database, with 50 events for each', readRuns, 20_000)
  .option('--no-build', 'measure dist/ as it is')
  .parse()
  .opts<{ only?: RowName[]; runs: number; build: boolean }>()

function readRuns(text: string): number {
  const runs = Number(text)
  if (!(runs >= 1000) || runs % 10 !== 0)
    throw new InvalidArgumentError('Give a multiple of 10, from 1000 up.')
  return runs
}

const rows = ROW_NAMES.filter((name) => options.only?.includes(name) ?? true)
let served: Promise<SeededSite> | undefined

/** One server takes every row in turn, so that its peak memory covers them all. */
function site(): Promise<SeededSite> {
  served ??= serveSeeded(options.runs).then(async (seeded) => {
    if (rows.includes('memory')) await renderPages(seeded)
    return seeded
  })
  return served
}

const MEASURES: Record<RowName, () => Promise<Figure[]>> = {
  scale: async () => measureScale(await site(), options.runs),
  busy: async () => measureBusy(await site()),
  throughput: async () => measureThroughput(await site()),
  wake: async () => measureWake(await site()),
  hook: async () => measureHook(await site()),
  review: async () => measureReview(await site()),
  memory: async () => measureMemory(await site()),
  postgresql: measurePostgresql,
  edits: async () => measureEdits(await site()),
}

// Exiting ends the servers and removes the scratch folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))
if (options.build) ensureBuilt()

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`
console.log(`${machine}, load ${loadavg()[0]?.toFixed(1)}\n\n${TABLE_HEAD}`)
const figures: Figure[] = []
for (const name of rows) {
  for (const figure of await MEASURES[name]()) {
    console.log(tableLine(figure))
    figures.push(figure)
  }
}
const missed = figures.filter(isMissed).length
const targets = figures.filter((figure) => figure.target).length
console.log(`\n${targets - missed} of ${targets} targets hold. It took ${Math.round(process.uptime())} s.`)
process.exit(missed > 0 ? 1 : 0)
