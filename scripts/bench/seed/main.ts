// A process of its own, because seeding leaves it large, and a large process is slow to start others.
import { writeFileSync } from 'node:fs'
import { EVENTS_A_RUN, fill } from './fill'

const [dataFolder = '', runs = '', facts = ''] = process.argv.slice(2)

console.error(`Seeding ${(Number(runs) * EVENTS_A_RUN).toLocaleString('en')} events in ${dataFolder}…`)
writeFileSync(facts, JSON.stringify(await fill(dataFolder, Number(runs))))
