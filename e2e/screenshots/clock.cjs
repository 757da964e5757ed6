// Preloaded into the server, so that a story played in seconds shows the times of an hour's work.
const { readFileSync } = require('node:fs')

const realNow = Date.now
const now = () => realNow() - Number(readFileSync(process.env.CLOCK_LAG_FILE, 'utf8'))

Date.now = now
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [now()], newTarget),
})
